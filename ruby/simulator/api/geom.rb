# frozen_string_literal: true

# Lines, planes, polygons and boxes.
module Geom
  class << self
    # @param weight [Numeric]
    # @param first [Geom::Point3d, Geom::Vector3d, Array<Numeric>]
    # @param other_weight [Numeric]
    # @param second [Geom::Point3d, Geom::Vector3d, Array<Numeric>]
    # @return [Geom::Point3d, Geom::Vector3d]
    def linear_combination(weight, first, other_weight, second)
      sum = Vec.step(Vec.scale(Take.triple(first), Take.float(weight)), Take.triple(second), Take.float(other_weight))
      first.is_a?(Vector3d) ? Give.vector(sum) : Give.point(sum)
    end

    # @param line [Array]
    # @param other_line [Array]
    # @return [Array(Geom::Point3d, Geom::Point3d)]
    def closest_points(line, other_line)
      origin, = one = Take.line([line])
      two = Take.line([other_line])
      (Vec.closest(*one, *two) || [origin, Vec.onto_line(origin, *two)]).map { |point| Give.point(point) }
    end

    # @param line [Array]
    # @param other_line [Array]
    # @return [Geom::Point3d, nil]
    def intersect_line_line(line, other_line)
      nearest = Vec.closest(*Take.line([line]), *Take.line([other_line]))
      Give.point(nearest[0]) if nearest && Vec.same?(*nearest)
    end

    # @param line [Array]
    # @param plane [Array]
    # @return [Geom::Point3d, nil]
    def intersect_line_plane(line, plane)
      point = pierce(*Take.line([line]), *Take.plane([plane]))
      Give.point(point) if point
    end

    # @param plane [Array]
    # @param other_plane [Array]
    # @return [Array(Geom::Point3d, Geom::Vector3d), nil]
    def intersect_plane_plane(plane, other_plane)
      origin, normal = Take.plane([plane])
      other = Take.plane([other_plane])
      along = Vec.unit(Vec.cross(normal, other[1])) or return
      point = pierce(origin, Vec.cross(along, normal), *other)
      [Give.point(Vec.onto_plane(point, Vec::ZERO, along)), Give.vector(along)]
    end

    # @param point [Geom::Point3d, Array<Numeric>]
    # @param polygon [Array<Geom::Point3d, Array<Numeric>>]
    # @param check_border [Boolean]
    # @return [Boolean]
    def point_in_polygon_2D(point, polygon, check_border) # rubocop:disable Naming/MethodName
      raise TypeError, "wrong argument type (expected Array)" unless polygon.is_a?(Array)

      point, *ring = [Take.point(point), *Take.points([polygon], 3)].map { |x, y, _| [x, y, 0.0] }
      Polygon.on_border?(point, [ring]) ? ![nil, false].include?(check_border) : Polygon.inside?(point, [ring], Vec::Z)
    end

    # An inner loop that is wound like the outer one is filled, not left as a hole.
    #
    # @param outer_loop [Array<Geom::Point3d, Array<Numeric>>]
    # @param inner_loops [Array<Array<Geom::Point3d, Array<Numeric>>>]
    # @return [Array<Geom::Point3d>]
    def tesselate(outer_loop, *inner_loops)
      outline, *inner = rings = [outer_loop, *inner_loops].map do |ring|
        ring.is_a?(Array) ? Take.points([ring], 3) : raise(TypeError, "wrong argument type (expected Array)")
      end
      facing = Polygon.area_vector(outline)
      filled = inner.select { |ring| Vec.dot(Polygon.area_vector(ring), facing).positive? }
      [rings, *filled.map { |ring| [ring] }].flat_map do |polygon|
        points = polygon.flatten(1)
        Simulator::Triangulation.of(polygon).flatten.map { |index| Give.point(points[index]) }
      end
    end

    private

    # @param origin [Array<Float>]
    # @param direction [Array<Float>]
    # @param plane_origin [Array<Float>]
    # @param normal [Array<Float>]
    # @return [Array<Float>, nil]
    def pierce(origin, direction, plane_origin, normal)
      slope = Vec.dot(direction, normal)
      Vec.step(origin, direction, -Vec.height(origin, plane_origin, normal) / slope) if slope.abs > 1e-10
    end
  end

  # A box along the axes. Its height is along Y and its depth along Z.
  class BoundingBox
    def initialize
      @box = Box::EMPTY
    end

    # @param first [Geom::Point3d, Geom::BoundingBox, Array]
    # @param rest [Array]
    # @return [self]
    def add(first, *rest)
      @box = Take.list([first, *rest]).inject(@box) { |all, item| Box.union(all, extremes(item)) }
      self
    end

    # @return [self]
    def clear
      @box = Box::EMPTY
      self
    end

    # @return [Geom::Point3d]
    def min
      Give.point(@box[0, 3])
    end

    # @return [Geom::Point3d]
    def max
      Give.point(@box[3, 3])
    end

    # @return [Geom::Point3d]
    def center
      Give.point(Box.center(@box))
    end

    # @param index [Integer]
    # @return [Geom::Point3d]
    def corner(index)
      Give.point(Box.corner(@box, Take.index(index, 8)))
    end

    %i[width height depth].each_with_index { |name, axis| define_method(name) { Give.length(Box.size(@box)[axis]) } }

    # @return [Length]
    def diagonal
      Give.length(Vec.length(Box.size(@box)))
    end

    # @return [Boolean]
    def empty?
      Box.empty?(@box)
    end

    # @return [Boolean]
    def valid?
      !Box.empty?(@box)
    end

    # @param point_or_box [Geom::Point3d, Array<Numeric>, Geom::BoundingBox]
    # @return [Boolean]
    def contains?(point_or_box)
      Box.union(@box, extremes(point_or_box)) == @box
    end

    # @param other [Geom::BoundingBox]
    # @return [Geom::BoundingBox]
    def intersect(other)
      raise TypeError, "wrong argument type (expected Geom::BoundingBox)" unless other.is_a?(BoundingBox)

      pairs = @box.zip(extremes(other))
      shared = pairs[0, 3].map(&:max) + pairs[3, 3].map(&:min)
      Give.box((0..2).all? { |axis| shared[axis] <= shared[axis + 3] } ? shared : Box::EMPTY)
    end

    private

    # @param item [Geom::Point3d, Array<Numeric>, Geom::BoundingBox]
    # @return [Array<Float>]
    def extremes(item)
      item.is_a?(BoundingBox) ? item.instance_variable_get(:@box) : Take.point(item) * 2
    end
  end
end
