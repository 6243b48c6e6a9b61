# frozen_string_literal: true

Sketchup.require "trysquare/main"
