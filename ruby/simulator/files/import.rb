# frozen_string_literal: true

module Simulator
  # Reads STL and OBJ files as definitions.
  class Import
    UNMODELLED = %w[.dae .kmz .3ds .dwg .dxf .ifc .ifczip .dem .ddf .glb .usdz].freeze
    IMAGES = %w[.png .jpg .jpeg .bmp .tif .tiff .tga .psd].freeze

    class << self
      # @param path [String]
      # @return [Boolean] whether Model#import knows the file's kind
      def importer?(path)
        (%w[.stl .obj .skp] + UNMODELLED + IMAGES).include?(File.extname(path).downcase)
      end

      # What Model#import does, which also takes models and images.
      #
      # @param doc [Document]
      # @param path [String]
      # @param options [Hash{Symbol => Object}]
      # @return [DefinitionRecord]
      def any(doc, path, options)
        extension = File.extname(path).downcase
        raise NotModelled, "importing images" if IMAGES.include?(extension)

        extension == ".skp" ? Skp.load_definition(doc, path) : definition(doc, path, options)
      end

      # @param doc [Document]
      # @param path [String]
      # @param options [Hash{Symbol => Object}]
      # @return [DefinitionRecord] an empty one if the file holds no faces
      def definition(doc, path, options)
        extension = File.extname(path).downcase
        raise NotModelled, "the #{extension} importer" if UNMODELLED.include?(extension)
        raise ArgumentError, "No importer found for #{extension}" unless %w[.stl .obj].include?(extension)

        new(doc, path, options).read(extension)
      end
    end

    # @param doc [Document]
    # @param path [String]
    # @param options [Hash{Symbol => Object}]
    def initialize(doc, path, options)
      @doc = doc
      @name = File.basename(path, ".*")
      @bytes = File.binread(path)
      @options = options
    end

    # @param extension [String]
    # @return [DefinitionRecord]
    def read(extension)
      polygons = placed(extension == ".stl" ? stl : obj)
      definition = DefinitionRecord.new(@doc, @name, false).add
      drafting = Drafting.new(definition.container)
      polygons.flat_map { |polygon| flat_pieces(polygon) }.each { |outline| drafting.place_face([outline]) }
      merge(definition.container) if @options[:merge_coplanar_faces]
      definition
    end

    private

    # @return [Array<Array<Array<Float>>>]
    def stl
      count = @bytes.byteslice(80, 4)&.unpack1("V")
      if count && @bytes.bytesize == 84 + (50 * count)
        return Array.new(count) { |index| @bytes.byteslice(96 + (50 * index), 36).unpack("e9").each_slice(3).to_a }
      end

      @bytes.scan(/vertex\s+(\S+)\s+(\S+)\s+(\S+)/i).map { |words| words.map(&:to_f) }.each_slice(3).to_a
    end

    # @return [Array<Array<Array<Float>>>]
    def obj
      points = []
      @bytes.delete_prefix("\xEF\xBB\xBF".b).each_line.filter_map do |line|
        keyword, *words = line.sub(/#.*/, "").split
        points << Array.new(3) { |axis| words[axis].to_f } if keyword == "v"
        words.filter_map { |word| points[word.to_i.positive? ? word.to_i - 1 : word.to_i] } if keyword == "f"
      end
    end

    # Unless the origin is preserved, the lowest corner moves to it.
    #
    # @param polygons [Array<Array<Array<Float>>>]
    # @return [Array<Array<Array<Float>>>]
    def placed(polygons)
      scale = Units::INCHES.fetch(Export::STL_UNITS.fetch(@options[:units], "inch"))
      polygons = polygons.select { |polygon| polygon.size > 2 && polygon.flatten.all?(&:finite?) }.map do |polygon|
        polygon.map { |x, y, z| Vec.scale(@options[:swap_yz] ? [x, -z, y] : [x, y, z], scale) }
      end
      corner = @options[:preserve_origin] == false ? Box.around(polygons.flatten(1)).first(3) : Vec::ZERO
      polygons.map { |polygon| polygon.map { |point| Vec.sub(point, corner) } }
    end

    # Slivers are lost, as they are in SketchUp.
    #
    # @param polygon [Array<Array<Float>>]
    # @return [Array<Array<Array<Float>>>]
    def flat_pieces(polygon)
      normal = Polygon.normal(polygon) or return []
      whole = Polygon.planar?(polygon, polygon[0], normal)
      pieces = whole ? [polygon] : polygon.drop(1).each_cons(2).map { |pair| [polygon[0], *pair] }
      pieces.select { |piece| Polygon.normal(piece) && Polygon.sides(piece).none? { |side| Vec.same?(*side) } }
    end

    # @param container [Container]
    # @return [void]
    def merge(container)
      Eraser.erase(container.items.grep(EdgeRecord).select do |edge|
        edge.faces.size == 2 && Vec.same?(*edge.faces.map(&:normal)) && Vec.parallel?(*edge.faces.map(&:normal))
      end)
    end
  end
end
