-- These change what later words mean, which the walk does not follow.
return {
  names = "alias unalias shopt setopt unsetopt enable emulate zmodload autoload",
  syntax = "any-words",
  effects = "unknown:variable",
}
