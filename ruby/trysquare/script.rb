# frozen_string_literal: true

require "stringio"

module Trysquare
  # A client's Ruby, run as in the Ruby Console. Whatever it does, its outcome is small and fit for JSON.
  class Script
    NAME = "eval_ruby"
    # Bytes kept of what it prints, and of its value.
    ROOM = 8000
    DEPTH = 16

    # Takes the place of the console, and keeps the start of what is written.
    class Printout < StringIO
      # @param texts [Array<Object>]
      # @return [Integer]
      def write(*texts)
        texts.map(&:to_s).each { |text| super(text.b.byteslice(0, ROOM + 1)) if size <= ROOM }
             .sum(&:bytesize)
      end
    end

    # @param code [String]
    def initialize(code)
      @code = code
      @room = ROOM
      @cut = false
    end

    # @return [Hash] what was printed, and the value or the error
    def run
      printout = Printout.new("".b)
      outcome = printing_to(printout) { evaluate }
      @room = ROOM
      outcome.update(output: text(printout.string), truncated: @cut)
    end

    private

    # @param printout [Printout]
    # @return [Object] the block's value
    def printing_to(printout)
      streams = [$stdout, $stderr]
      $stdout = $stderr = printout
      yield
    ensure
      $stdout, $stderr = streams
    end

    # @return [Hash]
    def evaluate
      { value: plain(TOPLEVEL_BINDING.dup.eval(@code, NAME, 1), DEPTH) }
    rescue Exception => e # rubocop:disable Lint/RescueException
      @room = 1000
      line = e.backtrace&.join("\n").to_s.b[/^#{NAME}:(\d+)/o, 1]
      { error: text("#{e.class}: ".b + e.message.to_s.b), line: line&.to_i }
    end

    # @param value [Object]
    # @param depth [Integer] how many more levels of nesting to follow
    # @return [Object] JSON's own types as they are, and anything else as Ruby shows it
    def plain(value, depth)
      case value
      when nil, true, false then spend(value, 6)
      when Integer then value.abs < 2**53 ? spend(value, value.to_s.size + 1) : text(value.to_s)
      when Float, Length then value.to_f.finite? ? spend(value.to_f, 20) : text(value.to_f.to_s)
      when String, Symbol then text(value.to_s)
      when Array then members(value, depth) { |item| plain(item, depth - 1) }
      when Hash then members(value, depth) { |key, item| [text(key.to_s), plain(item, depth - 1)] }.to_h
      else text(value.inspect)
      end
    end

    # @param collection [Array, Hash]
    # @param depth [Integer]
    # @return [Array] what the block makes of as many as there is room for
    def members(collection, depth)
      kept = spend([], 3)
      collection.each do |member|
        break @cut = true if @room <= 0 || depth.zero?

        kept << yield(member)
      end
      kept
    end

    # @param string [String] in any encoding, valid or not
    # @return [String]
    def text(string)
      room = [@room, 0].max
      @cut ||= string.bytesize > room
      kept = string.byteslice(0, room)
      kept.force_encoding(Encoding::UTF_8) if kept.encoding == Encoding::BINARY
      spend(kept.encode(Encoding::UTF_8, invalid: :replace, undef: :replace).scrub, kept.bytesize + 3)
    end

    # @param value [Object]
    # @param bytes [Integer]
    # @return [Object] value
    def spend(value, bytes)
      @room -= bytes
      value
    end
  end
end
