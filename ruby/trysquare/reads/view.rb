# frozen_string_literal: true

module Trysquare
  module Reads
    # What the user's window shows.
    module View
      STYLE = %w[RenderMode ModelTransparency DisplaySectionCuts].freeze

      # @param camera [Sketchup::Camera]
      # @return [Hash] its values, which unlike the camera itself do not follow the view
      def self.lens(camera)
        lens = { eye: camera.eye, target: camera.target, up: camera.up }.transform_values { |xyz| xyz.to_a.map(&:to_f) }
        lens.update(perspective: camera.perspective?, two_point: camera.is_2d?, aspect: camera.aspect_ratio)
        return lens.update(height: camera.height.to_f) unless camera.perspective?

        lens.update(fov: camera.fov, fov_is_width: !camera.fov_is_height?)
      end

      private

      # @return [void]
      def read_view(_wanted)
        view = @model.active_view
        table(:view) << {
          camera: View.lens(view.camera), style: STYLE.to_h { |key| [key, @model.rendering_options[key]] },
          width: view.vpwidth, height: view.vpheight, scene: @model.pages.selected_page&.persistent_id,
          section: @model.entities.active_section_plane&.persistent_id
        }
      end
    end
  end
end
