# frozen_string_literal: true

module Simulator
  # Writes a baseline JPG. Its Huffman codes all have one length: simple, and valid, though not small.
  class Jpeg
    ZIGZAG = (0..63).sort_by do |index|
      row, column = index.divmod(8)
      [row + column, (row + column).odd? ? row : column]
    end.freeze
    COSINES = Array.new(8) do |wave|
      Array.new(8) { |at| Math.cos(((2 * at) + 1) * wave * Math::PI / 16) * (wave.zero? ? Math.sqrt(0.125) : 0.5) }
    end.freeze
    AC_SYMBOLS = [0x00, 0xF0, *(0..15).flat_map { |run| (1..10).map { |size| (run << 4) | size } }].freeze
    AC_CODES = AC_SYMBOLS.each_with_index.to_h { |symbol, code| [symbol, format("%08b", code)] }.freeze
    # The weights of red, green and blue in Y, Cb and Cr, and the offset that centres each.
    COMPONENTS = [[0.299, 0.587, 0.114, -128], [-0.168736, -0.331264, 0.5, 0], [0.5, -0.418688, -0.081312, 0]].freeze

    # @param rows [Array<Array<Integer>>] pixels as 0xRRGGBBAA
    # @param quality [Float] from 0 to 1
    def initialize(rows, quality)
      @rows = rows
      @steps = ZIGZAG.map { |index| (2 + ((1.1 - quality.clamp(0, 1)) * 4 * (1 + index.divmod(8).sum))).round }
      @bits = +""
      @last_dc = [0, 0, 0]
    end

    # @return [String]
    def encode
      width = @rows[0].size
      @rows.each_slice(8) do |band|
        padded = Array.new(8) { |index| (band[index] || band.last).then { |row| row + ([row.last] * 7) } }
        0.step(width - 1, 8) { |left| add_block(padded.flat_map { |row| row[left, 8] }) }
      end
      scan = [@bits << ("1" * (-@bits.size % 8))].pack("B*").gsub("\xFF".b, "\xFF\x00".b)
      ["\xFF\xD8".b, *segments(width), scan, "\xFF\xD9".b].join
    end

    private

    # @param width [Integer]
    # @return [Array<String>]
    def segments(width)
      [[0xE0, ["JFIF", 1, 1, 0, 1, 1, 0, 0].pack("Z*C3n2C2")], [0xDB, [0, *@steps].pack("C*")],
       [0xC0, [8, @rows.size, width, 3, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0].pack("Cn2C*")],
       [0xC4, huffman_table(0x00, 4, [*0..11])], [0xC4, huffman_table(0x10, 8, AC_SYMBOLS)],
       [0xDA, [3, 1, 0, 2, 0, 3, 0, 0, 63, 0].pack("C*")]]
        .map { |marker, data| [0xFF, marker, data.bytesize + 2].pack("CCn") + data }
    end

    # @param id [Integer]
    # @param length [Integer]
    # @param symbols [Array<Integer>]
    # @return [String]
    def huffman_table(id, length, symbols)
      [id, *(1..16).map { |bits| bits == length ? symbols.size : 0 }, *symbols].pack("C*")
    end

    # @param pixels [Array<Integer>]
    # @return [void]
    def add_block(pixels)
      pixels = pixels.first(1) if pixels.count(pixels[0]) == 64
      COMPONENTS.each_with_index do |(red, green, blue, offset), component|
        samples = pixels.map do |rgba|
          ((rgba >> 24) * red) + (((rgba >> 16) & 255) * green) + (((rgba >> 8) & 255) * blue) + offset
        end
        add_coefficients(quantize(samples), component)
      end
    end

    # @param samples [Array<Float>]
    # @return [Array<Integer>]
    def quantize(samples)
      return [(samples[0] * 8 / @steps[0]).round] if samples.size == 1

      waves = samples.each_slice(8).to_a
      2.times { waves = waves.map { |row| cosine_transform(row) }.transpose }
      waves.flatten.values_at(*ZIGZAG).zip(@steps).map { |wave, step| (wave / step).round }
    end

    # @param row [Array<Float>]
    # @return [Array<Float>]
    def cosine_transform(row)
      a, b, c, d, e, f, g, h = row
      COSINES.map do |w|
        (a * w[0]) + (b * w[1]) + (c * w[2]) + (d * w[3]) + (e * w[4]) + (f * w[5]) + (g * w[6]) + (h * w[7])
      end
    end

    # @param component [Integer]
    # @return [void]
    def add_coefficients((level, *waves), component)
      change = level - @last_dc[component]
      @last_dc[component] = level
      @bits << format("%04b", change.abs.bit_length) << amplitude(change)
      run = 0
      waves.each do |wave|
        next run += 1 if wave.zero?

        @bits << (AC_CODES[0xF0] * (run / 16)) << AC_CODES[((run % 16) << 4) | wave.abs.bit_length] << amplitude(wave)
        run = 0
      end
      @bits << AC_CODES[0] if waves.empty? || run.positive?
    end

    # @param value [Integer]
    # @return [String]
    def amplitude(value)
      size = value.abs.bit_length
      return "" if size.zero?

      (value.negative? ? value + (1 << size) - 1 : value).to_s(2).rjust(size, "0")
    end
  end
end
