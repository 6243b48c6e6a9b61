# frozen_string_literal: true

module Simulator
  # Reads the size of a PNG, JPG or BMP file, and an average colour.
  module ImageFile
    # The average of an image whose pixels the simulator does not decode.
    GREY = [128, 128, 128, 255].freeze
    JPEG_FRAMES = [*0xC0..0xCF] - [0xC4, 0xC8, 0xCC]

    class << self
      # @param path [String]
      # @return [Array(Integer, Integer, Array<Integer>), nil] columns, rows and colour; nil if it is no image
      def describe(path)
        return unless File.file?(path)

        bytes = File.binread(path)
        raise NotModelled, "reading TIFF and PSD images" if bytes.start_with?("II*\0", "MM\0*", "8BPS")

        size = size_of(bytes)
        return unless size&.all? { |side| side&.positive? }

        [*size, (bytes.start_with?(Png::SIGNATURE) && Png.average(bytes)) || GREY]
      end

      private

      # @param bytes [String]
      # @return [Array(Integer, Integer), nil]
      def size_of(bytes)
        return if bytes.bytesize < 26
        return bytes.unpack("@16N2") if bytes.start_with?(Png::SIGNATURE)
        return bytes.unpack("@18l<2").map(&:abs) if bytes.start_with?("BM")

        jpeg_size(bytes) if bytes.start_with?("\xFF\xD8".b)
      end

      # @param bytes [String]
      # @return [Array(Integer, Integer), nil]
      def jpeg_size(bytes)
        offset = 2
        while offset + 9 <= bytes.bytesize
          marker, length, rows, columns = bytes.byteslice(offset, 9).unpack("xCnxnn")
          return [columns, rows] if JPEG_FRAMES.include?(marker)

          offset += 2 + length
        end
      end
    end
  end
end
