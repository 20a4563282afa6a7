return {
  wraps = "each-text",
  options = [[-n= --names= -c= --prefix-colors= -p= --prefix= -m= --max-processes= -s= --success= -k --kill-others
    --kill-others-on-fail -r --raw -g --group --timings --no-color]],
}
