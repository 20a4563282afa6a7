return require "steering"
