# frozen_string_literal: true

require "json"
require "zlib"

module Simulator
  # The simulator's stand-in for a .skp file: SketchUp's header, a mark of its own with a format
  # number, then compressed JSON. SketchUp cannot open it, nor the simulator one of SketchUp's.
  module Skp
    HEADER = ("\xFF\xFE\xFF\x0E".b + "SketchUp Model".encode("UTF-16LE").b).freeze
    MARK = (HEADER + "simulated, format 1\n".b).freeze
    VERSIONS = [*3..8, *13..21].freeze

    class << self
      # @param version [Integer]
      # @return [void]
      def check_version(version)
        raise ArgumentError, "invalid version #{version}" unless VERSIONS.include?(Take.integer(version))
      end

      # @param root [Document, DefinitionRecord]
      # @param path [String]
      # @return [Boolean]
      def write(root, path)
        Disk.write(path => MARK + Zlib::Deflate.deflate(JSON.generate(SkpWriter.new(root).rows, allow_nan: true), 1))
      end

      # Model#save, which binds the model to the path.
      #
      # @param doc [Document]
      # @param path [String]
      # @return [Boolean]
      def save(doc, path)
        doc.announce(:onPreSaveModel)
        doc.guid = Record.new_guid if doc.modified?
        return false unless write(doc, path)

        doc.file = File.expand_path(path)
        doc.modified = false
        doc.announce(:onSaveModel, :onPostSaveModel)
        true
      end

      # @param path [String]
      # @return [Document, nil] nil if the file is missing or is no model
      def open(path)
        file = File.expand_path(path)
        shown = !Simulator.app.single_document? && Simulator.app.documents.find { |doc| doc.file == file }
        return shown if shown

        rows = parse(read(path)) or return
        Document.new.tap do |doc|
          SkpReader.new(rows, doc).read
          doc.file = file
        end
      end

      # Before 2023, an unedited definition from the same path is returned even if the file has changed.
      #
      # @param doc [Document]
      # @param path [String]
      # @return [DefinitionRecord]
      def load_definition(doc, path)
        file = File.expand_path(path)
        raise "a model cannot be loaded into itself" if doc.file == file

        bytes = read(path)
        digest = Zlib.crc32(bytes)
        known = doc.definitions.items.find do |definition|
          definition.file == file && definition.digest && (definition.digest == digest || !Simulator.since?(2023))
        end
        known || new_definition(doc, file, parse(bytes)).tap { |definition| definition.digest = digest }
      end

      private

      # @param path [String]
      # @return [String]
      def read(path)
        File.file?(path) ? File.binread(path) : "".b
      end

      # @param bytes [String]
      # @return [Array<Array>, nil]
      def parse(bytes)
        raise NotModelled, "reading a file that SketchUp wrote" if bytes.start_with?(HEADER) && !bytes.start_with?(MARK)
        return unless bytes.start_with?(MARK)

        text = Zlib::Inflate.inflate(bytes.byteslice(MARK.bytesize..)).force_encoding(Encoding::UTF_8)
        JSON.parse(text, allow_nan: true)
      rescue Zlib::Error, JSON::ParserError
        nil
      end

      # @param doc [Document]
      # @param file [String]
      # @param rows [Array<Array>, nil]
      # @return [DefinitionRecord]
      def new_definition(doc, file, rows)
        raise IOError, "Invalid component file" if rows.nil? || rows[0].last["members"].empty?

        definition = DefinitionRecord.new(doc, File.basename(file, ".*"), false).add
        SkpReader.new(rows, definition).read
        definition.file = file
        definition
      end
    end
  end
end
