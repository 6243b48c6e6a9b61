# frozen_string_literal: true

module Simulator
  # The methods of Entities that add guides, notes, dimensions and section planes.
  module Annotating
    # @param point [Geom::Point3d, Array<Numeric>]
    # @return [Sketchup::ConstructionPoint]
    def add_cpoint(point)
      annotate(Sketchup::ConstructionPoint, [Take.point(point)])
    end

    # @param start [Geom::Point3d, Array<Numeric>]
    # @param finish [Geom::Point3d, Geom::Vector3d, Array<Numeric>]
    # @param stipple [String]
    # @return [Sketchup::ConstructionLine]
    def add_cline(start, finish, stipple = "-")
      from = Take.point(start)
      endless = finish.is_a?(Geom::Vector3d)
      to = endless ? Vec.add(from, Take.direction(finish)) : Take.point(finish)
      annotate(Sketchup::ConstructionLine, [from, to], unbounded: endless, stipple: Take.string(stipple))
    end

    # @param text [String]
    # @param point [Geom::Point3d, Array<Numeric>]
    # @param vector [Geom::Vector3d, Array<Numeric>, nil]
    # @return [Sketchup::Text]
    def add_text(text, point, vector = nil, *)
      at = anchor(point)
      annotate(Sketchup::Text, [at, Vec.add(at, vector ? Take.vector(vector) : Vec::ZERO)], text: Take.string(text))
    end

    # @param start [Geom::Point3d, Array<Numeric>]
    # @param finish [Geom::Point3d, Array<Numeric>]
    # @param rest [Array<Geom::Vector3d, Array<Numeric>>]
    # @return [Sketchup::DimensionLinear]
    def add_dimension_linear(start, finish, *rest)
      raise ArgumentError, "wrong number of arguments" if rest.empty?

      from, to = [start, finish].map { |point| anchor(point) }
      raise ArgumentError, "the points must differ" if Vec.same?(from, to)

      offset = rest.map { |vector| Take.vector(vector) }.first
      annotate(Sketchup::DimensionLinear, [from, to, Vec.add(from, offset), Vec.add(to, offset)], text: "")
    end

    # @param plane [Array]
    # @return [Sketchup::SectionPlane]
    def add_section_plane(*plane)
      corners = Annotation.triangle_on(*Take.plane(plane))
      corners[1, 2] = corners[1, 2].reverse if container.mirrored?
      annotate(Sketchup::SectionPlane, corners, unbounded: true, name: "", symbol: "")
    end

    # @return [Sketchup::SectionPlane, nil]
    def active_section_plane
      container.section&.handle
    end

    # @param plane [Sketchup::SectionPlane, nil]
    # @return [void]
    def active_section_plane=(plane)
      section = plane && Take.record(plane, Sketchup::SectionPlane)
      foreign = section && !section.container.equal?(container)
      raise ArgumentError, "the section plane is in another collection" if foreign

      container.edit(:section, section)
    end

    private

    # @param point [Geom::Point3d, Array<Numeric>]
    # @return [Array<Float>]
    def anchor(point)
      attached = point.is_a?(Sketchup::Entity) || (point.is_a?(Array) && !point.first.is_a?(Numeric))
      attached ? raise(NotModelled, "text and dimensions that are attached to entities") : Take.point(point)
    end

    # @param kind [Class]
    # @param points [Array<Array<Float>>]
    # @param details [Hash{Symbol => Object}]
    # @return [Sketchup::Drawingelement]
    def annotate(kind, points, details = Record::NONE)
      history.edit("Annotate") { Annotation.new(editable, kind, container.store(points), details).add }.handle
    end
  end

  # What the API classes of annotations share.
  module Annotated
    private

    # @param index [Integer]
    # @return [Geom::Point3d]
    def point_at(index)
      Give.point(record.shown_points[index])
    end

    # @param from [Integer]
    # @param to [Integer]
    # @return [Geom::Vector3d]
    def vector_between(from, to)
      Give.vector(Vec.sub(*record.shown_points.values_at(to, from)))
    end

    # @param name [Symbol]
    # @return [Object]
    def detail(name)
      record.details[name].dup
    end

    # @param name [Symbol]
    # @param text [String]
    # @return [void]
    def revise(name, text)
      record.edit(:details, record.details.merge(name => Take.string(text)))
    end
  end
end

module Sketchup
  # A guide point.
  class ConstructionPoint < Drawingelement
    include Simulator::Annotated

    # @return [Geom::Point3d]
    def position
      point_at(0)
    end
  end

  # A guide line, with or without ends.
  class ConstructionLine < Drawingelement
    include Simulator::Annotated

    # @return [Geom::Point3d]
    def position
      point_at(0)
    end

    # @return [Geom::Point3d, nil]
    def start
      point_at(0) unless detail(:unbounded)
    end

    # @return [Geom::Point3d, nil]
    def end
      point_at(1) unless detail(:unbounded)
    end

    # @return [Geom::Vector3d]
    def direction
      Give.vector(Take.direction(vector_between(0, 1)))
    end

    # @return [String]
    def stipple
      detail(:stipple)
    end
  end

  # A note, with a leader if it has a vector.
  class Text < Drawingelement
    include Simulator::Annotated

    # @return [String]
    def text
      detail(:text)
    end

    # @param text [String]
    # @return [void]
    def text=(text)
      revise(:text, text)
    end

    # @return [nil] since nothing here is ever attached
    def attached_to
      nil
    end

    # @return [Geom::Point3d]
    def point
      point_at(0)
    end

    # @return [Geom::Vector3d]
    def vector
      vector_between(0, 1)
    end
  end

  # A measurement. Its text is its length, unless it was given another.
  class Dimension < Drawingelement
    include Simulator::Annotated

    # @return [String]
    def text
      measured = Simulator::Units.text(Vec.distance(*record.shown_points.first(2)))
      detail(:text).empty? ? measured : detail(:text).gsub("<>") { measured }
    end

    # @param text [String]
    # @return [void]
    def text=(text)
      revise(:text, text)
    end
  end

  # A measurement between two points. Each end is what it is attached to, and where it is.
  class DimensionLinear < Dimension
    # @return [Array(nil, Geom::Point3d)]
    def start
      [nil, point_at(0)]
    end

    # @return [Array(nil, Geom::Point3d)]
    def end
      [nil, point_at(1)]
    end

    # @return [nil] since nothing here is ever attached
    def start_attached_to
      nil
    end
    alias end_attached_to start_attached_to

    # @return [Geom::Vector3d]
    def offset_vector
      vector_between(0, 2)
    end
  end

  # A plane that, while active, cuts away what is behind its normal.
  class SectionPlane < Drawingelement
    include Simulator::Annotated

    # @return [Array<Float>]
    def get_plane
      Give.plane(*record.plane_in(record.container.frame || Matrix::IDENTITY))
    end

    # @param plane [Array]
    # @return [self]
    def set_plane(*plane)
      origin, normal = Take.plane(plane)
      back = Matrix.inverse(record.container.frame || Matrix::IDENTITY)
      record.edit(:points, Simulator::Annotation.triangle_on(Matrix.point(back, origin), Matrix.normal(back, normal)))
      self
    end

    # @return [self]
    def activate
      record.container.edit(:section, record)
      self
    end

    # @return [Boolean]
    def active?
      record.container.section.equal?(record)
    end

    # @return [String]
    def name
      detail(:name)
    end

    # @param name [String]
    # @return [void]
    def name=(name)
      revise(:name, name)
    end

    # @return [String]
    def symbol
      detail(:symbol)
    end

    # @param symbol [String]
    # @return [void]
    def symbol=(symbol)
      raise ArgumentError, "a symbol has 3 characters at most" if Take.string(symbol).size > 3

      revise(:symbol, symbol)
    end
  end
end
