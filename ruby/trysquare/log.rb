# frozen_string_literal: true

module Trysquare
  # The extension's log, logs/extension-HOSTPID.log. Nothing goes to the Ruby console.
  module Log
    MAX_BYTES = 1024 * 1024
    TAIL_BYTES = 3000

    class << self
      # @param text [String]
      # @return [void]
      def error(text)
        write(Logger::ERROR, text)
      end

      # @param text [String]
      # @return [void]
      def info(text)
        write(Logger::INFO, text)
      end

      # @return [String] the last lines of this SketchUp's two logs
      def recent
        %w[extension sidecar].map do |writer|
          file = Home.path("logs", "#{writer}-#{Process.pid}.log")
          "#{file}\n#{tail(file)}"
        end.join("\n")
      end

      private

      # @param severity [Integer]
      # @param text [String]
      # @return [void]
      def write(severity, text)
        @logger ||= Logger.new(Home.prepare("logs", "extension-#{Process.pid}.log"), 2, MAX_BYTES, binmode: true)
        @logger.level = Settings.log_level
        @logger.add(severity, Home.utf8(text.to_s))
      rescue SystemCallError, IOError
        nil # There is nowhere left to report it, and the caller's work matters more.
      end

      # @param file [String]
      # @return [String]
      def tail(file)
        start = [File.size(file) - TAIL_BYTES, 0].max
        lines = File.binread(file, nil, start).lines.drop(start > 0 ? 1 : 0)
        Home.utf8(lines.join)
      rescue SystemCallError
        "(nothing logged)\n"
      end
    end
  end
end
