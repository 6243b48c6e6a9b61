# frozen_string_literal: true

module Geom
  # Points, merged within tolerance, and polygons of their indices, which start at 1.
  class PolygonMesh
    NO_SMOOTH_OR_HIDE = 0
    HIDE_BASED_ON_INDEX = Simulator::MeshFilling::HIDE_BY_INDEX
    SOFTEN_BASED_ON_INDEX = Simulator::MeshFilling::SOFTEN_BY_INDEX
    AUTO_SOFTEN = Simulator::MeshFilling::AUTO_SOFTEN
    SMOOTH_SOFT_EDGES = Simulator::MeshFilling::SMOOTH_SOFT
    MESH_POINTS = 0
    MESH_UVQ_FRONT = 1
    MESH_UVQ_BACK = 2
    MESH_NORMALS = 4

    # @param point_count [Integer]
    # @param polygon_count [Integer]
    def initialize(point_count = 0, polygon_count = 0)
      negative = [point_count, polygon_count].any? { |count| Take.integer(count).negative? }
      raise RangeError, "a count cannot be negative" if negative

      hold([], [])
    end

    # @param point [Geom::Point3d, Array<Numeric>]
    # @return [Integer]
    def add_point(point)
      index_for(Take.point(point))
    end

    # @param corners [Array]
    # @return [Integer]
    def add_polygon(*corners)
      corners = corners[0] if corners.size == 1 && corners[0].is_a?(Array)
      raise ArgumentError, "a polygon needs at least 3 points" if corners.size < 3

      @polygons << corners.map { |corner| corner.is_a?(Integer) ? checked(corner) : index_for(Take.point(corner)) }
      @polygons.size
    end

    # @return [Integer]
    def count_points
      @points.size
    end

    # @return [Integer]
    def count_polygons
      @polygons.size
    end

    # @param index [Integer]
    # @return [Geom::Point3d, nil]
    def point_at(index)
      point = item(@points, index)
      Give.point(point) if point
    end

    # @param index [Integer]
    # @return [Geom::Vector3d, nil]
    def normal_at(index)
      Give.vector(@normal) if item(@points, index)
    end

    # @param point [Geom::Point3d, Array<Numeric>]
    # @return [Integer]
    def point_index(point)
      lookup.find(Take.point(point)) || 0
    end

    # @return [Array<Geom::Point3d>]
    def points
      @points.map { |point| Give.point(point) }
    end

    # @param index [Integer]
    # @return [Array<Integer>, nil]
    def polygon_at(index)
      item(@polygons, index)&.dup
    end

    # @param index [Integer]
    # @return [Array<Geom::Point3d>, nil]
    def polygon_points_at(index)
      item(@polygons, index)&.map { |corner| Give.point(@points[corner.abs - 1]) }
    end

    # @return [Array<Array<Integer>>]
    def polygons
      @polygons.map(&:dup)
    end

    # @param index [Integer]
    # @param point [Geom::Point3d, Array<Numeric>]
    # @return [self]
    def set_point(index, point)
      @points[checked(Take.integer(index)).abs - 1] = Take.point(point)
      hold(@points, @polygons, @normal)
    end

    # @param transformation [Geom::Transformation, Array<Numeric>]
    # @return [self]
    def transform!(transformation)
      matrix = Take.matrix(transformation)
      hold(@points.map { |point| Matrix.point(matrix, point) }, @polygons, Matrix.vector(matrix, @normal))
    end

    private

    # @param points [Array<Array<Float>>]
    # @param polygons [Array<Array<Integer>>]
    # @param normal [Array<Float>]
    # @return [self]
    def hold(points, polygons, normal = Vec::ZERO)
      @points = points
      @polygons = polygons
      @normal = normal
      @lookup = nil
      self
    end

    # @return [Array(Array<Array<Float>>, Array<Array<Integer>>)]
    def contents
      [@points, @polygons]
    end

    # @return [Simulator::PointIndex]
    def lookup
      @lookup ||= Simulator::PointIndex.new.tap do |lookup|
        @points.each.with_index(1) { |point, index| lookup.store(point, index) }
      end
    end

    # @param point [Array<Float>]
    # @return [Integer]
    def index_for(point)
      lookup.find(point) || lookup.store(point, @points.push(point).size)
    end

    # @param index [Integer]
    # @return [Integer]
    def checked(index)
      index.abs.between?(1, @points.size) ? index : raise(ArgumentError, "invalid point index #{index}")
    end

    # @param list [Array]
    # @param index [Integer]
    # @return [Array, nil]
    def item(list, index)
      position = Take.integer(index).abs
      list[position - 1] if position.positive?
    end
  end
end
