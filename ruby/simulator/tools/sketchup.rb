# frozen_string_literal: true

# What `require "sketchup"` finds. The simulator has defined the API by then.
raise LoadError, "call Simulator.boot first" unless defined?(Sketchup)
