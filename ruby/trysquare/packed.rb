# frozen_string_literal: true

module Trysquare
  # Coordinates cross the wire as little-endian doubles in Base64. Ruby is slow to print and parse decimals.
  module Packed
    # @param numbers [Array<Numeric>]
    # @return [String]
    def self.pack(numbers)
      [numbers.map(&:to_f).pack("E*")].pack("m0")
    end

    # @param text [String]
    # @return [Array<Float>]
    def self.unpack(text)
      text.unpack1("m0").unpack("E*")
    end
  end
end
