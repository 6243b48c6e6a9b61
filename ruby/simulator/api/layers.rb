# frozen_string_literal: true

module Simulator
  # What tags and folders share.
  module InFolder
    include Comparable

    # @return [String]
    def name
      record.name.dup
    end

    # @param other [Object]
    # @return [Integer, nil]
    def <=>(other)
      Take.live(other, self.class)&.then { |found| record.name <=> found.name }
    end

    # @param other [Object]
    # @return [Boolean]
    def ==(other)
      equal?(other)
    end

    # @return [Boolean]
    def visible?
      !record.hidden
    end

    # @param visible [Boolean]
    # @return [void]
    def visible=(visible)
      record.show(visible)
    end

    # @return [Sketchup::LayerFolder, nil]
    def folder
      record.folder&.handle
    end

    # @param folder [Sketchup::LayerFolder, nil]
    # @return [void]
    def folder=(folder)
      file(record, folder.nil? ? nil : Take.record(folder, Sketchup::LayerFolder))
    end

    private

    # @param child [LayerRecord, FolderRecord]
    # @param folder [FolderRecord, nil]
    # @return [void]
    def file(child, folder)
      raise ArgumentError, "the default tag cannot be in a folder" if folder && child.equal?(child.doc.default_layer)
      raise ArgumentError, "a folder cannot be inside itself" if folder && child.under?(folder)

      child.edit(:folder, folder)
    end
  end

  # What the list of tags and a folder share. Their class gives `level`: the folder, or nil for the top.
  module HoldsFolders
    # @return [Array<Sketchup::LayerFolder>]
    def folders
      Give.handles(children(record.doc.folders))
    end

    # @return [Array<Sketchup::Layer>]
    def layers
      Give.handles(children(record.doc.layers))
    end

    # @return [self]
    def each_folder(&block)
      Give.handles(children(record.doc.folders)).each(&block)
      self
    end

    # @return [self]
    def each_layer(&block)
      Give.handles(children(record.doc.layers)).each(&block)
      self
    end

    # @return [Integer]
    def count_folders
      children(record.doc.folders).size
    end

    # @return [Integer]
    def count_layers
      children(record.doc.layers).size
    end

    # @param name_or_folder [String, Sketchup::LayerFolder]
    # @return [Sketchup::LayerFolder]
    def add_folder(name_or_folder)
      moved = name_or_folder.is_a?(Sketchup::LayerFolder) && Take.record(name_or_folder)
      raise ArgumentError, "a folder cannot be inside itself" if moved && level && moved.under?(level)
      raise ArgumentError, "a folder needs a name" if !moved && Take.string(name_or_folder).empty?

      history.edit("Tag Folder") do
        (moved || FolderRecord.new(record.doc.folders, Take.string(name_or_folder)).add).set(:folder, level).handle
      end
    end

    # @param folder [Sketchup::LayerFolder]
    # @return [nil]
    def remove_folder(folder)
      doomed = Take.record(folder, Sketchup::LayerFolder)
      raise ArgumentError, "the folder is not a direct child" unless doomed.folder.equal?(level)

      history.edit("Delete Tag Folder") { doomed.erase }
      nil
    end

    private

    # @param catalog [Catalog]
    # @return [Array<LayerRecord, FolderRecord>]
    def children(catalog)
      catalog.items.select { |child| child.folder.equal?(level) }
    end
  end
end

module Sketchup
  # A tag.
  class Layer < Entity
    include Simulator::InFolder

    # @return [String]
    def display_name
      record.equal?(record.doc.default_layer) ? +"Untagged" : record.name.dup
    end

    # @param name [String]
    # @return [void]
    def name=(name)
      text = Take.string(name, ArgumentError)
      holder = record.doc.layer_named(text) || record
      raise ArgumentError, "the default tag cannot be renamed" if record.equal?(record.doc.default_layer)
      raise ArgumentError, "a tag's name must be unique and not empty" if text.empty? || !holder.equal?(record)

      record.edit(:name, text)
    end

    # @return [Sketchup::Color]
    def color
      Give.color(record.color)
    end

    # @param color [Sketchup::Color, String, Integer, Array<Numeric>]
    # @return [void]
    def color=(color)
      record.edit(:color, [*Simulator::Colors.take([color]).first(3), 255])
    end

    # @return [Integer]
    def page_behavior
      record.page_behavior
    end

    # @param flags [Integer]
    # @return [void]
    def page_behavior=(flags)
      record.edit(:page_behavior, Take.integer(flags))
    end
  end

  # A folder of tags. Its name need not be unique.
  class LayerFolder < Entity
    include Simulator::InFolder
    include Simulator::HoldsFolders

    flag :visible_on_new_pages, :hidden_on_new_pages, negated: true

    # @param name [String]
    # @return [void]
    def name=(name)
      raise ArgumentError, "a folder needs a name" if Take.string(name).empty?

      record.edit(:name, Take.string(name))
    end

    # @param layer [Sketchup::Layer, String]
    # @return [nil]
    def add_layer(layer)
      file(Take.layer(layer || false, record.doc), record)
      nil
    end

    # @param layer [Sketchup::Layer, String]
    # @return [nil]
    def remove_layer(layer)
      child = Take.layer(layer || false, record.doc)
      raise ArgumentError, "the tag is not in this folder" unless child.folder.equal?(record)

      file(child, nil)
      nil
    end

    private

    # @return [Simulator::FolderRecord]
    def level
      record
    end
  end

  # The model's tags, at any depth of folders.
  class Layers < Entity
    include Simulator::Collection
    include Simulator::HoldsFolders

    # @param key [String, Integer]
    # @return [Sketchup::Layer, nil]
    def [](key)
      key.is_a?(String) ? record.doc.layer_named(key)&.handle : member_at(key)
    end
    alias at []

    # @param name [String]
    # @return [Sketchup::Layer]
    def add(name)
      text = Take.string(name, ArgumentError)
      raise ArgumentError, "a tag needs a name" if text.empty?

      known = record.doc.layer_named(text)
      (known || history.edit("Add Tag") { Simulator::LayerRecord.new(record.doc, text).add }).handle
    end

    # @param name [String]
    # @return [String]
    def unique_name(name = "Tag")
      record.unique_name(Take.string(name)).dup
    end

    # @param layer [Sketchup::Layer, String, Integer]
    # @param remove_geometry [Boolean]
    # @return [true]
    def remove(layer, remove_geometry = false)
      doc = record.doc
      doomed = Take.layer(layer.is_a?(Integer) ? member_at(layer) : layer, doc)
      raise ArgumentError, "the default tag cannot be removed" if doomed.equal?(doc.default_layer)
      raise "the tag is used by the active path" if doc.path.any? { |instance| instance.layer.equal?(doomed) }

      history.edit("Delete Tag") { doomed.erase(remove_geometry) }
      true
    end

    # @return [Integer]
    def purge_unused
      doc = record.doc
      used = { doc.default_layer => true, doc.active_layer => true }
      doc.each_element { |element| used[element.layer] = true }
      history.edit("Purge Unused") { members.reject { |layer| used[layer] }.reverse_each(&:remove).size }
    end

    # @return [Integer]
    def purge_unused_folders
      empty = record.doc.folders.items.reject { |folder| members.any? { |layer| folder.under?(layer) } }
      history.edit("Purge Unused") { empty.each(&:remove).size }
    end

    private

    # @return [nil]
    def level; end
  end
end
