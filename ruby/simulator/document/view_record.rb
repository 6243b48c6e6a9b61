# frozen_string_literal: true

require_relative "catalog"

module Simulator
  # A camera's settings. It is replaced, never changed.
  Lens = Struct.new(:eye, :target, :up, :perspective, :fov, :height, :aspect_ratio, :description) do
    # @param changes [Hash{Symbol => Object}]
    # @return [Lens]
    def with(changes)
      dup.tap { |lens| changes.each { |field, value| lens[field] = value } }
    end

    # @param eye [Array<Float>]
    # @param target [Array<Float>]
    # @param upward [Array<Float>]
    # @return [Lens] with the up vector made square to the line of sight
    def aimed(eye, target, upward)
      forward = Vec.unit(Vec.sub(target, eye)) or raise ArgumentError, "eye and target must differ"
      right = Vec.unit(Vec.cross(forward, upward))
      raise ArgumentError, "Up vector cannot be parallel to view direction" unless right

      with(eye: eye, target: target, up: Vec.cross(right, forward))
    end

    # @return [Array<Array<Float>>] right, up and forward
    def axes
      forward = Vec.unit(Vec.sub(target, eye))
      [Vec.cross(forward, up), up, forward]
    end

    # @return [Float] half the height of the view, one inch from the eye
    def spread
      Math.tan(fov * Math::PI / 360)
    end

    # @param points [Array<Array<Float>>]
    # @param aspect [Float] width over height
    # @return [Lens] looking the same way, with the points just in view
    def framing(points, aspect)
      middle = Box.center(Box.around(points))
      seen = points.map { |point| axes.map { |axis| Vec.height(point, middle, axis) } }
      halves = seen.map { |across, rise, _| [across.abs / aspect, rise.abs, 0.01].max * 1.08 }
      distance = halves.zip(seen).map { |half, (_, _, depth)| (half / spread) - depth }.max
      with(target: middle, eye: Vec.step(middle, axes[2], -distance), height: halves.max * 2)
    end
  end
  Lens::DEFAULT = Lens.new(nil, nil, nil, true, 35.0, 200.0, 0.0, "").aimed([180.0, -240.0, 140.0], Vec::ZERO, Vec::Z)

  # The window on a model. Undo does not cover what it holds.
  class ViewRecord < Facet
    WIDTH = 1280
    HEIGHT = 800
    ASPECT = WIDTH.fdiv(HEIGHT)

    # Colours are arrays of four.
    RENDERING = {
      %w[DisplayColorByLayer DisplayFog DisplayInstanceAxes DisplaySectionPlanes DrawBackEdges DrawDepthQue DrawGround
         DrawHidden DrawHiddenGeometry DrawHiddenObjects DrawHorizon DrawLineEnds DrawProfilesOnly DrawUnderground
         ExtendLines HideConstructionGeometry InactiveHidden InstanceHidden JitterEdges ModelTransparency] => false,
      %w[DisplayDims DisplaySectionCuts DisplaySketchAxes DisplayText DisplayWatermarks DrawSilhouettes FogUseBkColor
         MaterialTransparency SectionCutDrawEdges SectionCutFilled ShowViewName Texture] => true,
      %w[EdgeType TransparencySort] => 0, %w[EdgeColorMode EdgeDisplayMode] => 1,
      %w[RenderMode SilhouetteWidth LineExtension] => 2, %w[DepthQueWidth SectionCutWidth LineEndWidth] => 3,
      %w[GroundTransparency] => 50, %w[FogStartDist FogEndDist] => -1.0, %w[InactiveFade InstanceFade] => 0.5,
      %w[BandColor ConstructionColor ForegroundColor SectionDefaultCutColor] => [0, 0, 0, 255],
      %w[BackgroundColor FogColor HorizonColor] => [240, 242, 245, 255], %w[FaceFrontColor] => [255, 255, 255, 255],
      %w[FaceBackColor] => [164, 178, 187, 255], %w[GroundColor SectionInactiveColor] => [208, 204, 180, 255],
      %w[SkyColor] => [177, 208, 235, 255], %w[HighlightColor] => [0, 1, 255, 255], %w[LockedColor] => [255, 0, 0, 255],
      %w[SectionActiveColor] => [255, 135, 0, 255], %w[SectionDefaultFillColor] => [63, 63, 63, 255]
    }.flat_map { |keys, value| keys.product([value]) }.sort.to_h.freeze

    # @return [Lens]
    attr_accessor :lens
    # @return [Table]
    attr_reader :rendering
    # @return [Catalog]
    attr_reader :styles
    # @return [PageRecord, nil]
    attr_writer :page

    # @param doc [Document]
    def initialize(doc)
      super(doc, Sketchup::View)
      @lens = Lens::DEFAULT
      @rendering = Table.new(self, Sketchup::RenderingOptions, RENDERING)
      @styles = Catalog.new(doc, Sketchup::Styles)
      @page = nil
      StyleRecord.new(@styles, "Default Style").alive = true
    end

    # @return [PageRecord, nil] the selected scene
    def page
      @page if @page&.alive
    end

    # Changes its camera, or its table of options.
    #
    # @param record [Record]
    # @param field [Symbol]
    # @param value [Object]
    # @return [void]
    def alter(record, field, value)
      doc.history.set_view_state(record, field, value)
    end
  end

  # The model's one style.
  class StyleRecord < NamedRecord
    # @return [Class]
    def api_class
      Sketchup::Style
    end

    # @return [Catalog]
    def parent
      collection
    end
  end

  # A scene.
  class PageRecord < NamedRecord
    # @!attribute [rw] flags
    #   @return [Integer]
    # @!attribute [rw] lens
    #   @return [Lens]
    # @!attribute [rw] description
    #   @return [String]
    # @!attribute [rw] delay_time
    #   @return [Float]
    # @!attribute [rw] transition_time
    #   @return [Float]
    # @!attribute [rw] left_out_of_animation
    #   @return [Boolean, nil]
    attr_accessor :flags, :lens, :description, :delay_time, :transition_time, :left_out_of_animation
    # @return [Hash{LayerRecord, FolderRecord, Element => Boolean}] whether each is hidden in this scene
    attr_accessor :hides
    # @return [Array<Annotation>] the active section planes
    attr_accessor :sections
    # @return [Table]
    attr_reader :rendering

    # @param doc [Document]
    # @param name [String]
    # @param flags [Integer]
    def initialize(doc, name, flags)
      super(doc.pages, name)
      @flags = flags
      @lens = doc.view.lens
      @rendering = Table.new(self, Sketchup::RenderingOptions, doc.view.rendering.values)
      @hides = NONE
      @sections = []
      @description = ""
      @delay_time = @transition_time = -1.0
    end

    # @return [Class]
    def api_class
      Sketchup::Page
    end

    # @return [Catalog]
    def parent
      collection
    end

    # Changes the scene, or its table of options. Undo covers cameras and options from 2026, and
    # the rest only if the switch says so.
    #
    # @param record [Record]
    # @param field [Symbol]
    # @param value [Object]
    # @return [void]
    def alter(record, field, value)
      undoable = Simulator.since?(2026) && (%i[lens values].include?(field) || Simulator.on?(:scenes_undoable))
      return record.edit(field, value) if undoable

      existed = alive
      record.swap(field, value)
      doc.modified = true
      EntityEvents.tell(self, existed)
    end

    # Takes from the view what the flags name.
    #
    # @param wanted [Integer]
    # @yieldparam record [Record]
    # @yieldparam field [Symbol]
    # @yieldparam value [Object]
    # @return [void]
    def capture(wanted)
      yield self, :lens, doc.view.lens if wanted.anybits?(PAGE_USE_CAMERA)
      yield rendering, :values, doc.view.rendering.values if wanted.anybits?(PAGE_USE_RENDERING_OPTIONS)
      yield self, :sections, [doc.container.section].compact if wanted.anybits?(PAGE_USE_SECTION_PLANES)
      covered = hideable(wanted)
      yield self, :hides, hides.merge(covered.to_h { |record| [record, record.hidden == true] }) unless covered.empty?
    end

    # Puts into the view what the scene holds.
    #
    # @return [void]
    def show
      view = doc.view
      view.page = self
      fly if flags.anybits?(PAGE_USE_CAMERA)
      view.rendering.values = rendering.values if flags.anybits?(PAGE_USE_RENDERING_OPTIONS)
      doc.container.section = sections.first if flags.anybits?(PAGE_USE_SECTION_PLANES)
      hideable(flags).each { |record| record.hidden = hides?(record) }
    end

    # @param record [LayerRecord, FolderRecord, Element]
    # @return [Boolean]
    def hides?(record)
      hides.fetch(record) { record.is_a?(LayerRecord) && record.page_behavior.anybits?(LAYER_HIDDEN_BY_DEFAULT) }
    end

    private

    # With transitions on, the camera arrives only when the transition is over.
    #
    # @return [void]
    def fly
      options = doc.options.fetch("PageOptions").values
      seconds = transition_time.negative? ? options["TransitionTime"] : transition_time
      arrive = proc { doc.view.lens = lens if doc.view.page.equal?(self) }
      options["ShowTransition"] && seconds.positive? ? Simulator.app.timers.start(seconds, false, arrive) : arrive.call
    end

    # @param wanted [Integer]
    # @return [Array<LayerRecord, FolderRecord, Element>]
    def hideable(wanted)
      objects, geometry = doc.container.items.partition { |element| element.is_a?(InstanceRecord) }
      kinds = { PAGE_USE_LAYER_VISIBILITY => doc.layers.items + doc.folders.items,
                PAGE_USE_HIDDEN_OBJECTS | PAGE_USE_HIDDEN => objects,
                PAGE_USE_HIDDEN_GEOMETRY | PAGE_USE_HIDDEN => geometry }
      kinds.flat_map { |bits, records| wanted.anybits?(bits) ? records : [] }
    end
  end
end
