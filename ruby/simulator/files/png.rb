# frozen_string_literal: true

require "zlib"

module Simulator
  # Writes PNG files, and reads enough of one to tell its colour.
  module Png
    SIGNATURE = "\x89PNG\r\n\x1A\n".b.freeze
    CHANNELS = { 0 => 1, 2 => 3, 4 => 2, 6 => 4 }.freeze
    SAMPLED_BYTES = 300_000

    class << self
      # @param rows [Array<Array<Integer>>] pixels as 0xRRGGBBAA
      # @return [String]
      def encode(rows)
        pixels = rows.map { |row| "\0".b + row.pack("N*") }.join
        header = [rows[0].size, rows.size, 8, 6, 0, 0, 0].pack("N2C5")
        SIGNATURE + chunk("IHDR", header) + chunk("IDAT", Zlib::Deflate.deflate(pixels)) + chunk("IEND", "")
      end

      # @param bytes [String]
      # @return [Array<Integer>, nil] the mean colour of the top rows; nil unless it is plain 8-bit colour or grey
      def average(bytes)
        columns, depth, kind, interlaced = bytes.ljust(29, "\0").unpack("@16Nx4CCx2C")
        channels = CHANNELS[kind]
        return unless channels && depth == 8 && interlaced.zero?

        pixels = top_rows(bytes, columns * channels, channels).flatten.each_slice(channels).to_a
        means = pixels.transpose.map { |values| values.sum / values.size }
        [*(channels < 3 ? means.first(1) * 3 : means.first(3)), 255] unless means.empty?
      rescue Zlib::Error
        nil
      end

      private

      # @param name [String]
      # @param data [String]
      # @return [String]
      def chunk(name, data)
        body = name.b + data.b
        [data.bytesize].pack("N") + body + [Zlib.crc32(body)].pack("N")
      end

      # @param bytes [String]
      # @return [String]
      def compressed(bytes)
        data = "".b
        offset = SIGNATURE.bytesize
        while offset + 8 <= bytes.bytesize
          length, name = bytes.byteslice(offset, 8).unpack("Na4")
          data << bytes.byteslice(offset + 8, length) if name == "IDAT"
          offset += length + 12
        end
        data
      end

      # @param bytes [String]
      # @param stride [Integer]
      # @param channels [Integer]
      # @return [Array<Array<Integer>>]
      def top_rows(bytes, stride, channels)
        lines = Zlib::Inflate.inflate(compressed(bytes)).byteslice(0, SAMPLED_BYTES).bytes.each_slice(stride + 1)
        above = [0] * stride
        lines.select { |line| line.size > stride }.map { |filter, *row| above = unfilter(filter, row, above, channels) }
      end

      # @param filter [Integer]
      # @param row [Array<Integer>]
      # @param above [Array<Integer>]
      # @param channels [Integer]
      # @return [Array<Integer>]
      def unfilter(filter, row, above, channels)
        row.each_index do |index|
          left, corner = index < channels ? [0, 0] : [row[index - channels], above[index - channels]]
          over = above[index]
          nearest = filter == 4 && [left, over, corner].min_by { |value| (left + over - corner - value).abs }
          row[index] = (row[index] + [0, left, over, (left + over) / 2, nearest].fetch(filter, 0)) & 255
        end
      end
    end
  end
end
