-- Its options can name a pager, a browser or a preprocessor, so only the plain form is described.
return { names = "man whatis apropos", options = "-k -f -w", effects = "run system:manual-viewer", operands = "text" }
