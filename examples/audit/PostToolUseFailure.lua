return require "audit"
