# frozen_string_literal: true

module Trysquare
  # The folder shared with the trysquare program, and where that program is.
  #
  # SketchUp sees no shell variables, so the installer records both in trysquare.json, beside trysquare.rb.
  module Home
    # Ruby's platform, not SketchUp's: it is Ruby that must run the program.
    WINDOWS = RUBY_PLATFORM.match?(/mswin|mingw/)

    # A JSON file that exists but cannot be used.
    class Damaged < StandardError; end

    class << self
      # @return [String, nil] the sidecar that the installer recorded
      attr_reader :recorded_sidecar

      # @return [String, nil] why trysquare.json was ignored
      attr_reader :problem

      # Runs once, so that a running SketchUp keeps to the version it started with.
      # @param record [String] the path of trysquare.json
      # @return [void]
      def locate(record = "#{ROOT}.json")
        @problem = nil
        @dir, @recorded_sidecar = recorded_paths(record)
        @dir = default_dir if @dir.nil?
      end

      # @param names [Array<String>]
      # @return [String]
      def path(*names)
        File.join(@dir, *names)
      end

      # Like {path}, but first makes the file's folder, for its owner alone.
      # @param names [Array<String>]
      # @return [String]
      def prepare(*names)
        path(*names).tap { |file| FileUtils.mkdir_p(File.dirname(file), mode: 0o700) }
      end

      # Replaces a file in one step, so that no reader sees half of it.
      # @param names [Array<String>]
      # @yieldparam draft [String] the path to write
      # @return [void]
      def replace(*names)
        target = prepare(*names)
        draft = "#{target}.#{Process.pid}.tmp"
        yield draft
        File.rename(draft, target)
      ensure
        FileUtils.rm_f(draft) if draft
      end

      # @param value [Hash]
      # @param names [Array<String>]
      # @return [void]
      def write_json(value, *names)
        replace(*names) { |draft| File.write(draft, "#{JSON.pretty_generate(value)}\n", mode: "wb", perm: 0o600) }
      end

      # @param file [String]
      # @return [Hash, nil] nil if there is no such file
      # @raise [Damaged]
      def read_json(file)
        value = JSON.parse(File.read(file, mode: "rb:BOM|UTF-8").encode(Encoding::UTF_8))
        value.is_a?(Hash) ? value : raise(Damaged, "it is not a JSON object")
      rescue Errno::ENOENT, Errno::ENOTDIR
        nil
      rescue JSON::ParserError, EncodingError
        raise Damaged, "it is not valid JSON"
      rescue SystemCallError => e
        raise Damaged, utf8(e.message)
      end

      # Windows hands over UTF-8 under a wrong label, or text in the system's code page.
      # @param text [String]
      # @return [String] valid UTF-8
      def utf8(text)
        relabelled = text.dup.force_encoding(Encoding::UTF_8)
        return relabelled if relabelled.valid_encoding?

        unlabelled = [Encoding::BINARY, Encoding::US_ASCII].include?(text.encoding)
        text.encode(Encoding::UTF_8, unlabelled ? "locale" : text.encoding, invalid: :replace, undef: :replace)
      end

      private

      # @param record [String]
      # @return [Array(String, String), nil] the home and the sidecar
      def recorded_paths(record)
        fields = read_json(record)
        return unless fields

        paths = fields.values_at("home", "sidecar")
        raise Damaged, "its format is not 1" unless fields["format"] == 1
        raise Damaged, "it lacks a path" unless paths.all? { |path| path.is_a?(String) && File.absolute_path?(path) }

        paths.map { |path| File.absolute_path(path) }
      rescue Damaged => e
        @problem = "#{record} was ignored: #{e.message}. Run `trysquare install` to repair it."
        nil
      end

      # Dir.home would prefer HOME on Windows, where the program goes by USERPROFILE.
      # @return [String]
      def default_dir
        chosen = utf8(ENV.fetch("TRYSQUARE_HOME", ""))
        chosen = File.join(utf8(WINDOWS ? ENV.fetch("USERPROFILE") : Dir.home), ".trysquare") if chosen.empty?
        utf8(File.absolute_path(chosen))
      end
    end
  end
end
