# frozen_string_literal: true

module Simulator
  # An element that is only some points: a guide, a note, a dimension or a section plane. Directions
  # are kept as points too, so that one transformation serves for all.
  class Annotation < Element
    # @return [Class]
    attr_reader :api_class
    # @return [Array<Array<Float>>]
    attr_reader :points
    # @return [Hash{Symbol => Object}] its text and whatever else its kind has; replaced, never changed
    attr_accessor :details

    def initialize(container, api_class, points, details = NONE)
      super(container)
      @api_class = api_class
      @points = points
      @details = details
    end

    def points=(points)
      container.reshaping(self)
      @points = points
    end

    def extent
      details[:unbounded] ? [] : points
    end

    def transform(matrix)
      set(:points, moved(matrix))
    end

    # @return [Annotation] a copy, not yet added
    def copy_to(target, matrix)
      Annotation.new(target, api_class, moved(matrix), details).copy_properties(self)
    end

    # @return [Array<Array<Float>>] its points as scripts see them
    def shown_points
      points.map { |point| container.show(point) }
    end

    # A section plane's points are a triangle wound about its normal.
    #
    # @return [Array(Array<Float>, Array<Float>)] a point and the unit normal
    def plane_in(matrix)
      [Matrix.point(matrix, points[0]), Matrix.normal(matrix, Polygon.normal(points))]
    end

    # @return [Array<Array<Float>>] the points of a section plane
    def self.triangle_on(origin, normal)
      [origin, *Vec.axes(normal).first(2).map { |axis| Vec.add(origin, axis) }]
    end

    private

    def moved(matrix)
      return Annotation.triangle_on(*plane_in(matrix)) if api_class == Sketchup::SectionPlane

      points.map { |point| Matrix.point(matrix, point) }
    end
  end
end
