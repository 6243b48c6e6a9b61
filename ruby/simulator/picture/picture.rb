# frozen_string_literal: true

module Simulator
  # View#write_image. Opaque faces are drawn first, then lines, then clear faces from far to near.
  # A texture is drawn as its material's colour, and no text is drawn.
  class Picture
    WIREFRAME = 0
    HIDDEN_LINE = 1
    NO_MATERIALS = 5
    XRAY_OPACITY = 0.4
    SHADES = 255
    # Towards the light, in the camera's space: over the viewer's left shoulder.
    LIGHT = Vec.unit([-0.35, 0.7, -0.62]).freeze
    # Above this, antialiasing would take too long.
    MOST_SMOOTHED_PIXELS = 2_100_000

    # @param view [ViewRecord]
    # @param path [String]
    # @param size [Array(Integer, Integer)]
    # @param options [Hash{Symbol => Object}]
    # @return [Boolean]
    def self.write(view, path, size, options)
      extension = File.extname(path).downcase
      raise NotModelled, "writing #{extension} images" if %w[.bmp .tif .tiff].include?(extension)
      return false unless %w[.png .jpg .jpeg].include?(extension)

      samples = options[:antialias] && size.inject(:*) <= MOST_SMOOTHED_PIXELS ? 2 : 1
      rows = new(view, size, samples, options[:transparent] && extension == ".png").rows
      quality = Take.float(options[:compression] || 0.9)
      Disk.write(path => extension == ".png" ? Png.encode(rows) : Jpeg.new(rows, quality).encode)
    end

    # @param view [ViewRecord]
    # @param size [Array(Integer, Integer)]
    # @param samples [Integer] 1, or 2 each way for antialiasing
    # @param transparent [Boolean, nil]
    def initialize(view, size, samples, transparent)
      @doc = view.doc
      @style = view.rendering.values
      @samples = samples
      width, height = size.map { |pixels| pixels * samples }
      @projection = Projection.new(view.lens, width, height)
      @canvas = Canvas.new(width, height, transparent ? 0 : pixel("BackgroundColor"))
      @ramps = Hash.new { |ramps, color| ramps[color] = ramp(color) }
      @lines = []
      @clear_faces = []
    end

    # @return [Array<Array<Integer>>] pixels as 0xRRGGBBAA
    def rows
      Walk.over(@doc, @projection.matrix) { |elements, place| draw(elements, place) }
      ink = pixel("ForegroundColor")
      @lines.each { |ends, thickness| @canvas.line(*ends.map { |point| @projection.screen(point) }, ink, thickness) }
      @clear_faces.sort_by! { |sides, *| sides.sum { |from, _| from[2] } / sides.size }
      @clear_faces.each { |face| @canvas.fill(*face) }
      @canvas.rows(@samples == 2)
    end

    private

    # @param key [String]
    # @return [Integer]
    def pixel(key)
      Canvas.pixel(*@style[key].first(3))
    end

    # @param color [Array<Integer>]
    # @return [Array<Integer>]
    def ramp(color)
      [*0..SHADES, SHADES].map { |shade| Canvas.pixel(*color.first(3).map { |channel| channel * shade / SHADES }) }
    end

    # @param elements [Array<Element>]
    # @param place [Walk::Place]
    # @return [void]
    def draw(elements, place)
      sections = @style["DisplaySectionCuts"] ? place.planes : []
      @planes = sections + @projection.planes
      @smooth = elements.grep(EdgeRecord).any?(&:smooth)
      @shapes = elements.grep(FaceRecord).to_h do |face|
        rings = place.rings_of(face)
        normal = Polygon.normal(rings[0]) || Vec::Z
        [face, [rings, normal, @projection.faces_eye?(rings[0][0], normal)]]
      end
      @shapes.each_key { |face| draw_face(face, place) } unless @style["RenderMode"] == WIREFRAME
      elements.each { |element| draw_lines(element, place) }
      sections.each { |plane| draw_cut(plane, elements) }
    end

    # @param face [FaceRecord]
    # @param place [Walk::Place]
    # @return [void]
    def draw_face(face, place)
      rings, normal, front = @shapes[face]
      color, opacity = paint((front ? face.material : face.back_material) || place.material, front)
      shaded = shaded_rings(face, place)
      seen = shaded.map { |ring| Clipping.ring(ring, @planes).map { |point| @projection.screen(point) } }
      sides = seen.flat_map { |ring| Polygon.sides(ring) }
      fill(sides, @ramps[color], opacity, @projection.slope(rings[0][0], normal, 1.5 * @samples))
    end

    # @param face [FaceRecord]
    # @param place [Walk::Place]
    # @return [Array<Array<Array<Float>>>]
    def shaded_rings(face, place)
      rings, normal, front = @shapes[face]
      flat = [shade(normal, front)] unless @smooth
      return rings.map { |ring| ring.map { |point| point + flat } } if flat

      rings.zip(place.mirrored ? face.rings.map(&:reverse) : face.rings).map do |points, vertices|
        points.zip(vertices).map { |point, vertex| [*point, shade(normal_at(vertex, face), front)] }
      end
    end

    # @param sides [Array<Array(Array<Float>, Array<Float>)>]
    # @param ramp [Array<Integer>]
    # @param opacity [Float]
    # @param setback [Float]
    # @return [void]
    def fill(sides, ramp, opacity, setback)
      sixteenths = ((@style["ModelTransparency"] ? [opacity, XRAY_OPACITY].min : opacity) * 16).round
      return if sides.empty?

      sixteenths == 16 ? @canvas.fill(sides, ramp, 16, setback) : @clear_faces << [sides, ramp, sixteenths, setback]
    end

    # @param material [MaterialRecord, nil]
    # @param front [Boolean]
    # @return [Array(Array<Integer>, Float)]
    def paint(material, front)
      return [@style["BackgroundColor"], 1.0] if @style["RenderMode"] == HIDDEN_LINE

      material = nil if @style["RenderMode"] == NO_MATERIALS
      return [@style[front ? "FaceFrontColor" : "FaceBackColor"], 1.0] unless material

      [material.color, @style["MaterialTransparency"] ? material.alpha : 1.0]
    end

    # @param normal [Array<Float>]
    # @param front [Boolean]
    # @return [Float]
    def shade(normal, front)
      return SHADES.to_f if @style["RenderMode"] == HIDDEN_LINE

      SHADES * (0.7 + (0.3 * Vec.dot(normal, LIGHT) * (front ? 1 : -1)))
    end

    # The mean normal of the faces that smooth edges join to this one at the vertex.
    #
    # @param vertex [VertexRecord]
    # @param face [FaceRecord]
    # @return [Array<Float>]
    def normal_at(vertex, face)
      own = @shapes[face][1]
      smooth = vertex.edges.select(&:smooth)
      return own if smooth.empty? || smooth.size > 16

      fan = [face]
      fan.each { |member| smooth.each { |edge| fan.concat(edge.faces - fan) if edge.faces.include?(member) } }
      Vec.unit(fan.filter_map { |member| @shapes.dig(member, 1) }.inject { |sum, normal| Vec.add(sum, normal) }) || own
    end

    # @param element [Element]
    # @param place [Walk::Place]
    # @return [void]
    def draw_lines(element, place)
      if element.is_a?(EdgeRecord)
        thickness = edge_thickness(element)
        stroke(element.extent.map { |point| Matrix.point(place.matrix, point) }, thickness) if thickness
      elsif element.api_class == Sketchup::DimensionLinear && @style["DisplayDims"]
        draw_dimension(*element.points.map { |point| Matrix.point(place.matrix, point) })
      end
    end

    # A soft edge shows only where it is the outline of a curved surface.
    #
    # @param edge [EdgeRecord]
    # @return [Integer, nil]
    def edge_thickness(edge)
      return if @style["EdgeDisplayMode"].zero? && @style["RenderMode"] > HIDDEN_LINE

      facings = edge.faces.filter_map { |face| @shapes[face] }.map(&:last)
      outline = @style["DrawSilhouettes"] && (facings.size < 2 || facings.uniq.size > 1)
      return @samples + 1 if outline

      @samples unless edge.soft
    end

    # @param ends [Array(Array<Float>, Array<Float>)]
    # @param thickness [Integer]
    # @param planes [Array<Array(Array<Float>, Array<Float>)>]
    # @return [void]
    def stroke(ends, thickness, planes = @planes)
      kept = Clipping.segment(ends, planes)
      @lines << [kept, thickness] if kept
    end

    # @param from [Array<Float>]
    # @param to [Array<Float>]
    # @param over_from [Array<Float>]
    # @param over_to [Array<Float>]
    # @return [void]
    def draw_dimension(from, to, over_from, over_to)
      along = Vec.sub(to, from)
      outward = Vec.unit(Vec.sub(over_from, from)) || Vec::Y
      slash = Vec.scale(Vec.step(along, outward, Vec.length(along)), 0.012)
      ticks = [over_from, over_to].map { |point| [Vec.sub(point, slash), Vec.add(point, slash)] }
      [[from, over_from], [to, over_to], [over_from, over_to], *ticks].each { |ends| stroke(ends, @samples) }
    end

    # @param plane [Array(Array<Float>, Array<Float>)]
    # @param elements [Array<Element>]
    # @return [void]
    def draw_cut(plane, elements)
      cuts = @shapes.each_value.flat_map { |rings, normal, _| Clipping.cut(rings, normal, plane) }
      kept = cuts.filter_map { |ends| Clipping.segment(ends, @planes - [plane]) }
      kept.each { |ends| stroke(ends, @samples * 2, []) }
      filled = @style["SectionCutFilled"] && @style["RenderMode"] != WIREFRAME
      return unless filled && kept == cuts && Solid.new(elements).closed?

      sides = cuts.map { |ends| ends.map { |point| @projection.screen([*point.first(3), SHADES]) } }
      fill(sides, @ramps[@style["SectionDefaultFillColor"]], 1.0, @projection.slope(*plane, @samples))
    end
  end
end
