# frozen_string_literal: true

require_relative "catalog"

module Simulator
  # A material.
  class MaterialRecord < NamedRecord
    # An image, with its size in pixels and the size in inches at which it repeats.
    Texture = Struct.new(:file, :columns, :rows, :average, :width, :height)

    # @return [Array<Integer>] red, green, blue and alpha
    attr_accessor :color
    attr_accessor :alpha, :texture

    def initialize(doc, name)
      super(doc.materials, doc.materials.unique_name(name))
      @color = [0, 0, 0, 0]
      @alpha = 1.0
    end

    def api_class
      Sketchup::Material
    end

    def parent
      collection
    end

    # Erases it, unpainting all that has it.
    def erase
      doc.each_element do |element|
        element.set(:material, nil) if element.material.equal?(self)
        element.set(:back_material, nil) if element.is_a?(FaceRecord) && element.back_material.equal?(self)
      end
      remove
    end
  end

  # What tags and their folders share.
  module Foldered
    # @return [FolderRecord, nil]
    attr_accessor :folder
    attr_accessor :hidden

    def shown?
      !hidden && (folder.nil? || folder.shown?)
    end

    def parent
      doc.layers
    end

    # Hiding the active tag activates the default one, and what vanishes leaves the selection.
    def show(visible)
      if !visible && doc.path.any? { |instance| under?(instance.layer) }
        raise ArgumentError, "cannot hide a tag that is used by the active path"
      end

      doc.history.edit("Tag Visibility") do
        set(:hidden, !visible)
        doc.set(:active_layer, doc.default_layer) unless doc.active_layer.shown?
      end
      doc.selection.replace(doc.selection.items.select { |element| element.layer.shown? })
    end

    # @return [Boolean] whether the tag or folder is this one, or is inside it
    def under?(other)
      equal?(other) || (!other.folder.nil? && under?(other.folder))
    end
  end

  # A tag.
  class LayerRecord < NamedRecord
    include Foldered

    attr_accessor :color, :page_behavior

    def initialize(doc, name)
      super(doc.layers, name)
      @color = [255, 84, 84, 255]
      @page_behavior = 0
    end

    def api_class
      Sketchup::Layer
    end

    # @param with_geometry [Boolean] whether what has the tag is erased, or only untagged
    def erase(with_geometry)
      users = doc.enum_for(:each_element).select { |element| element.layer.equal?(self) }
      with_geometry ? Eraser.erase(users) : users.each { |element| element.set(:layer, doc.default_layer) }
      doc.set(:active_layer, doc.default_layer) if doc.active_layer.equal?(self)
      remove
    end
  end

  # A folder of tags.
  class FolderRecord < NamedRecord
    include Foldered

    attr_accessor :hidden_on_new_pages

    def api_class
      Sketchup::LayerFolder
    end

    def parent
      folder || super
    end

    # Its contents move up a level.
    def erase
      (doc.layers.items + doc.folders.items).each { |child| child.set(:folder, folder) if child.folder.equal?(self) }
      remove
    end
  end
end
