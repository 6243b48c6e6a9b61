# frozen_string_literal: true

module Trysquare
  VERSION = "0.0.1"
end
