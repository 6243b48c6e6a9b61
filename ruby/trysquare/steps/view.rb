# frozen_string_literal: true

module Trysquare
  class Steps
    # Steps that change what the window shows. SketchUp rolls none of it back, so each says how to.
    module View
      private

      # @param lens [Hash]
      # @return [void]
      def step_camera(lens)
        keep_camera
        aim(@model.active_view.camera, lens)
      end

      # @param values [Hash{Symbol => Object}] rendering options
      # @return [void]
      def step_style(values)
        options = @model.rendering_options
        keep_values(options, values.keys.map(&:to_s))
        put_values(options, values)
      end

      # This edits the model, so it belongs in an operation that is then aborted.
      # @param step [Hash]
      # @return [void]
      def step_isolate(step)
        keep_selection
        wanted = step[:targets].map { |ref| find(ref) }
        others = step[:within].flat_map { |ref| find(ref).entities.grep(Sketchup::Drawingelement) } - wanted
        flipped = wanted.select(&:hidden?) + others.reject(&:hidden?)
        keep(flipped, :hidden?) { |element, hidden| element.hidden = hidden }
        flipped.each { |element| element.hidden = !element.hidden? }
      end

      # Takes the picture, then puts back all that the steps before it changed.
      # @param step [Hash]
      # @return [Hash] the view that the picture shows
      def step_picture(step)
        @model.active_view.write_image(filename: step[:path], width: step[:width], height: step[:height],
                                       antialias: true, compression: 0.9)
        shown = Reading.new(@document, { view: true }).slice[:view].first
        on_abort.pop.call until on_abort.empty?
        shown
      end

      # The camera is changed in place, so that it keeps what a new one would lack, such as its aspect ratio.
      # @param camera [Sketchup::Camera]
      # @param lens [Hash]
      # @return [void]
      def aim(camera, lens)
        camera.perspective = lens[:perspective] unless camera.perspective? == lens[:perspective]
        camera.set(Geom::Point3d.new(lens[:eye]), Geom::Point3d.new(lens[:target]), Geom::Vector3d.new(lens[:up]))
        camera.fov = lens[:fov].to_f if lens[:fov] && camera.perspective?
        camera.height = lens[:height].to_f if lens[:height] && !camera.perspective?
        @model.active_view.invalidate
      end

      # @return [void]
      def keep_camera
        lens = Reads::View.lens(@model.active_view.camera)
        on_abort << lambda do
          camera = @model.active_view.camera
          aim(camera, lens) unless Reads::View.lens(camera) == lens
        end
      end

      # @return [void]
      def keep_selection
        selection = @model.selection
        ids = selection.map { |entity| @index.note(entity) }
        on_abort << lambda do
          next if selection.map(&:persistent_id).sort == ids.sort

          selection.clear
          selection.add(@index.find_all(ids).compact) unless ids.empty?
        end
      end

      # @param options [Sketchup::RenderingOptions]
      # @param keys [Array<String>]
      # @return [void]
      def keep_values(options, keys)
        values = keys.to_h { |key| [key, options[key]] }
        on_abort << -> { put_values(options, values) }
      end

      # Writing an option marks the style as changed, so only those that differ are written.
      # @param options [Sketchup::RenderingOptions]
      # @param values [Hash]
      # @return [void]
      def put_values(options, values)
        values.each { |key, value| options[key.to_s] = value unless options[key.to_s] == value }
      end

      # Arranges for a property to be put back on each entity where an abort has left it changed.
      # @param entities [Array<Sketchup::Entity>]
      # @param getter [Symbol]
      # @yieldparam entity [Sketchup::Entity]
      # @yieldparam value [Object]
      # @return [void]
      def keep(entities, getter, &setter)
        values = entities.map(&getter)
        on_abort << lambda do
          entities.zip(values) do |entity, value|
            setter.call(entity, value) if entity.valid? && entity.public_send(getter) != value
          end
        end
      end
    end
  end
end
