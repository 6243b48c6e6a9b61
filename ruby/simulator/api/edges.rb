# frozen_string_literal: true

module Sketchup
  # The end of one or more edges.
  class Vertex < Entity
    def position
      vertex = record
      Give.point(vertex.container.show(vertex.at))
    end

    def edges
      Give.handles(record.edges)
    end

    def faces
      Give.handles(record.faces)
    end

    def loops
      record.faces.map { |face| face.facet(Loop, face.rings.index { |ring| ring.include?(record) }).handle }
    end

    def common_edge(vertex)
      record.edge_to(Take.record(vertex, Vertex))&.handle
    end

    def used_by?(element)
      (record.edges + record.faces).include?(Take.record(element))
    end
  end

  # A straight edge.
  class Edge < Drawingelement
    flag :soft
    flag :smooth

    def start
      record.from.handle
    end

    def end
      record.to.handle
    end

    def vertices
      Give.handles(record.ends)
    end

    def faces
      Give.handles(record.faces)
    end

    def curve
      record.curve&.handle
    end

    def length(transformation = Matrix::IDENTITY)
      from, to = shown_ends
      Give.length(Vec.length(Matrix.vector(Take.matrix(transformation), Vec.sub(to, from))))
    end

    def line
      from, to = shown_ends
      [Give.point(from), Give.vector(Vec.unit(Vec.sub(to, from)))]
    end

    def other_vertex(vertex)
      known = Take.record(vertex, Vertex)
      record.other(known).handle if record.ends.include?(known)
    end

    def common_face(edge)
      (record.faces & Take.record(edge, Edge).faces).first&.handle
    end

    def used_by?(element)
      (record.ends + record.faces).include?(Take.record(element))
    end

    def reversed_in?(face)
      user = Take.record(face, Face)
      user.reverses?(record) != record.container.mirrored? if record.faces.include?(user)
    end

    def all_connected
      Give.handles(record.connected)
    end

    def explode_curve
      curve = record.curve
      history.edit("Explode Curve") { curve.remove.edges.each { |edge| edge.set(:curve, nil) } } if curve
      self
    end

    def find_faces
      history.draw("Find Faces") { Simulator::FaceFinder.new(record).add_faces }
    end

    private

    def shown_ends
      record.extent.map { |point| record.container.show(point) }
    end
  end

  # A chain of edges.
  class Curve < Entity
    def edges
      Give.handles(record.edges)
    end

    def each_edge(&block)
      Give.handles(record.edges).each(&block)
      self
    end

    def count_edges
      record.edges.size
    end

    def first_edge
      record.edges.first.handle
    end

    def last_edge
      record.edges.last.handle
    end

    def vertices
      Give.handles(record.vertices)
    end

    def is_polygon?
      record.polygon == true
    end
  end

  # A curve on a circle.
  class ArcCurve < Curve
    def center
      Give.point(record.container.show(record.arc.center))
    end

    def radius
      Give.length(Vec.length(Matrix.vector(frame, record.arc.xaxis)))
    end

    def xaxis
      Give.vector(Matrix.vector(frame, record.arc.xaxis))
    end

    def normal
      Give.vector(Matrix.normal(frame, record.arc.normal))
    end

    def start_angle
      record.arc.start_angle
    end

    def end_angle
      record.arc.end_angle
    end

    private

    def frame
      record.container.frame || Matrix::IDENTITY
    end
  end
end
