# frozen_string_literal: true

module Trysquare
  # A request that is turned down on purpose. Any other exception is reported as SketchUp's.
  class Refusal < StandardError
    # @return [Symbol]
    attr_reader :code

    # @param code [Symbol]
    # @param message [String]
    def initialize(code, message)
      super(message)
      @code = code
    end
  end
end
