return {
  wraps = "each-text",
  options = [[-i -N -w= -r= -m= -M= -n= -S= --ignore-failure --warmup= --runs= --min-runs= --max-runs=
    --command-name= --show-output]],
  shell_text = "-p= -c= -s= --prepare= --cleanup= --setup=",
  effects = "run system:wrapper",
}
