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

    def initialize(point_count = 0, polygon_count = 0)
      negative = [point_count, polygon_count].any? { |count| Take.integer(count).negative? }
      raise RangeError, "a count cannot be negative" if negative

      hold([], [])
    end

    def add_point(point)
      index_for(Take.point(point))
    end

    def add_polygon(*corners)
      corners = corners[0] if corners.size == 1 && corners[0].is_a?(Array)
      raise ArgumentError, "a polygon needs at least 3 points" if corners.size < 3

      @polygons << corners.map { |corner| corner.is_a?(Integer) ? checked(corner) : index_for(Take.point(corner)) }
      @polygons.size
    end

    def count_points
      @points.size
    end

    def count_polygons
      @polygons.size
    end

    def point_at(index)
      point = item(@points, index)
      Give.point(point) if point
    end

    def normal_at(index)
      Give.vector(@normal) if item(@points, index)
    end

    def point_index(point)
      lookup.find(Take.point(point)) || 0
    end

    def points
      @points.map { |point| Give.point(point) }
    end

    def polygon_at(index)
      item(@polygons, index)&.dup
    end

    def polygon_points_at(index)
      item(@polygons, index)&.map { |corner| Give.point(@points[corner.abs - 1]) }
    end

    def polygons
      @polygons.map(&:dup)
    end

    def set_point(index, point)
      @points[checked(Take.integer(index)).abs - 1] = Take.point(point)
      hold(@points, @polygons, @normal)
    end

    def transform!(transformation)
      matrix = Take.matrix(transformation)
      hold(@points.map { |point| Matrix.point(matrix, point) }, @polygons, Matrix.vector(matrix, @normal))
    end

    private

    def hold(points, polygons, normal = Vec::ZERO)
      @points = points
      @polygons = polygons
      @normal = normal
      @lookup = nil
      self
    end

    def contents
      [@points, @polygons]
    end

    def lookup
      @lookup ||= Simulator::PointIndex.new.tap do |lookup|
        @points.each.with_index(1) { |point, index| lookup.store(point, index) }
      end
    end

    def index_for(point)
      lookup.find(point) || lookup.store(point, @points.push(point).size)
    end

    def checked(index)
      index.abs.between?(1, @points.size) ? index : raise(ArgumentError, "invalid point index #{index}")
    end

    def item(list, index)
      position = Take.integer(index).abs
      list[position - 1] if position.positive?
    end
  end
end
