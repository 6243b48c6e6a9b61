# frozen_string_literal: true

module Sketchup
  # A camera. That of a view or of a scene is live: it follows its owner, and changing it changes its owner.
  class Camera
    def initialize(eye = nil, target = nil, upward = nil, perspective = true, fov = 30.0) # rubocop:disable Metrics/ParameterLists
      @record = nil
      @lens = Simulator::Lens::DEFAULT.with(perspective: perspective ? true : false, fov: Take.float(fov))
      @lens = eye ? aimed(eye, target, upward) : aimed(Vec::ZERO, [0, 0, -1], Vec::Y)
    end

    def set(eye, target, upward)
      put(aimed(eye, target, upward))
      self
    end

    def eye
      Give.point(lens.eye)
    end

    def target
      Give.point(lens.target)
    end

    { xaxis: 0, yaxis: 1, up: 1, zaxis: 2, direction: 2 }.each do |name, index|
      define_method(name) { Give.vector(lens.axes[index]) }
    end

    def perspective?
      lens.perspective
    end

    # The target stays the same size on screen.
    def perspective=(perspective)
      height = lens.perspective ? 2 * lens.spread * Vec.distance(lens.eye, lens.target) : lens.height
      put(lens.with(perspective: perspective ? true : false, height: height))
    end

    def fov
      lens.fov
    end

    def fov=(degrees)
      raise "a parallel camera has no field of view" unless lens.perspective
      raise ArgumentError, "the field of view must be from 1 to 120" unless Take.float(degrees).between?(1, 120)

      put(lens.with(fov: degrees.to_f))
    end

    def height
      lens.height
    end

    def height=(inches)
      raise "a perspective camera has no height" if lens.perspective

      put(lens.with(height: Take.float(inches)))
    end

    def aspect_ratio
      lens.aspect_ratio
    end

    def aspect_ratio=(ratio)
      put(lens.with(aspect_ratio: Take.float(ratio)))
    end

    def fov_is_height?
      lens.aspect_ratio.zero?
    end

    def description
      lens.description.dup
    end

    def description=(description)
      put(lens.with(description: Take.string(description)))
    end

    # The simulator has no two-point perspective.
    { is_2d?: false, scale_2d: 1.0, center_2d: ORIGIN }.each { |name, value| define_method(name) { value.dup } }

    private

    def lens
      return @lens unless @record

      @record.alive ? @record.owner.lens : raise(TypeError, "reference to deleted Camera")
    end

    def put(changed)
      @record ? @record.owner.alter(@record.owner, :lens, changed) : @lens = changed
    end

    def aimed(eye, target, upward)
      lens.aimed(Take.point(eye), Take.point(target), Take.vector(upward))
    end
  end

  # The window on a model.
  class View
    include Simulator::Handle

    LARGEST_IMAGE = 16_000
    private_constant :LARGEST_IMAGE

    def model
      record.doc.handle
    end

    def camera
      record.facet(Camera).handle
    end

    def camera=(camera)
      chosen, = camera
      raise TypeError, "wrong argument type (expected Sketchup::Camera)" unless chosen.is_a?(Camera)

      look(chosen.__send__(:lens))
    end

    def vpwidth
      Simulator::ViewRecord::WIDTH
    end

    def vpheight
      Simulator::ViewRecord::HEIGHT
    end

    def field_of_view
      record.lens.fov
    end

    def invalidate
      record.handle
    end
    alias refresh invalidate

    def zoom_extents
      frame(record.doc.container.items.select(&:shown?))
    end

    def zoom(factor_or_entities)
      return frame(Take.records([factor_or_entities], Drawingelement)) unless factor_or_entities.is_a?(Numeric)
      raise ArgumentError, "the factor must be positive" unless factor_or_entities.positive?

      lens = record.lens
      share = 1 / factor_or_entities.to_f
      look(lens.with(eye: Vec.mix(lens.target, lens.eye, share), height: lens.height * share))
    end

    def write_image(first, *rest)
      raise ArgumentError, "wrong number of arguments" if rest.size > (first.is_a?(Hash) ? 0 : 4)

      options = first.is_a?(Hash) ? first : %i[filename width height antialias compression].zip([first, *rest]).to_h
      path = Take.string(options[:filename] || raise(ArgumentError, "a filename is needed"))
      scale = Take.float(options.fetch(:scale_factor, 1))
      raise ArgumentError, "the scale factor is out of range" unless scale.positive? && scale <= 1000

      Simulator::Picture.write(record, path, image_size(options), options)
    end

    private

    def look(lens)
      record.alter(record, :lens, lens)
      self
    end

    def frame(elements)
      points = elements.flat_map { |element| Box.corners(element.box_in(element.container.frame)) }
      points = Box.corners(Box.around(points)) if points.size > 8000
      points.empty? ? self : look(record.lens.framing(points, Simulator::ViewRecord::ASPECT))
    end

    def image_size(options)
      given = options[:source] == :framebuffer ? {} : options
      size = [given[:width] || Simulator::ViewRecord::WIDTH, given[:height] || Simulator::ViewRecord::HEIGHT]
      size.map { |pixels| Take.integer(pixels) }.each do |pixels|
        next if pixels.between?(1, LARGEST_IMAGE)

        raise ArgumentError, "an image is 1 to #{LARGEST_IMAGE} pixels each way"
      end
    end
  end

  # How the view, or a scene, draws the model.
  class RenderingOptions < Entity
    include Simulator::Keyed

    # A write that is rejected raises from 2024, and does nothing before.
    def []=(key, value)
      name = key.is_a?(Symbol) ? key.to_s : Take.string(key)
      accepted = convert(table[name], value)
      unsafe = name == "RenderMode" && accepted && ![0, 1, 2, 3, 5].include?(accepted)
      raise NotModelled, "the crash that RenderMode #{value} can cause" if unsafe
      raise ArgumentError, "Rendering option could not be set to given value" if accepted.nil? && Simulator.since?(2024)

      record.owner.alter(record, :values, table.merge(name => accepted)) unless accepted.nil?
    end

    private

    def shown(value)
      value.is_a?(Array) ? Give.color(value) : value
    end

    def convert(old, value)
      case old
      when true, false then value if [true, false].include?(value)
      when Integer then value.to_i if value.is_a?(Numeric)
      when Float then value.to_f if value.is_a?(Numeric)
      when Array then Simulator::Colors.take([value])
      end
    end
  end

  # A named set of rendering options.
  class Style < Entity
    def name
      record.name.dup
    end
  end

  # The model's styles, of which the simulator has one.
  class Styles < Entity
    include Simulator::Collection

    def [](key)
      member_by(key)
    end

    def selected_style
      member_at(0)
    end
    alias active_style selected_style

    def active_style_changed
      record.doc.view.rendering.values != Simulator::ViewRecord::RENDERING
    end

    def purge_unused
      record && nil
    end
  end

  # A point as a tool would have picked it.
  class InputPoint
    def initialize(point = ORIGIN)
      raise NotModelled, "an input point on a vertex" if point.is_a?(Vertex)

      @xyz = Take.point(point)
    end

    def position
      Give.point(@xyz)
    end
  end

  # An image file, of which the simulator reads only the size.
  class ImageRep
    attr_reader :width, :height

    def initialize(path = nil)
      @width = @height = 0
      measure(path) if path
    end

    def load_file(path)
      measure(path)
      nil
    end

    private

    def measure(path)
      @width, @height = Simulator::ImageFile.describe(Take.string(path)) || raise(ArgumentError, "cannot read #{path}")
    end
  end
end
