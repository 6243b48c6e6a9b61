# frozen_string_literal: true

# What `require "extensions"` finds. The simulator has defined SketchupExtension by then.
require_relative "sketchup"
