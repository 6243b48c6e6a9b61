# frozen_string_literal: true

require_relative "simulated_test_case"

# The camera looks along +Y at a red cube in front of a larger blue one. One inch is ten pixels.
class PictureTest < SimulatedTestCase
  def setup
    super
    @front, @back = { "Red" => [2, [-1, 0, -1]], "Blue" => [4, [-2, 5, -2]] }.map do |color, (side, at)|
      box([side] * 3, at).tap { |part| part.material = color }
    end
    view.camera = Sketchup::Camera.new([0, -10, 0], ORIGIN, Z_AXIS, false)
    view.camera.height = 6
  end

  def view
    model.active_view
  end

  # Each pixel of the middle row, by which of red, green and blue it has.
  def middle_row
    assert view.write_image(filename: scratch("a.png"), width: 80, height: 60)
    bytes = File.binread(scratch("a.png"))
    row = Zlib::Inflate.inflate(bytes[(bytes.index("IDAT") + 4)..]).bytes.each_slice(321).to_a[30]
    row.drop(1).each_slice(4).map { |rgba| "rgb".chars.select.with_index { |_, index| rgba[index] > 40 }.join }
  end

  def test_nearer_faces_hide_farther_ones_and_edges_are_drawn
    assert_equal ["rgb", "", "b", "", "r"], middle_row.values_at(10, 20, 25, 30, 40)
  end

  def test_perspective_shrinks_what_is_far
    view.camera.perspective = true
    view.camera.fov = 90
    assert_equal %w[r rgb], middle_row.values_at(40, 34)
  end

  def test_hidden_things_and_tags_are_left_out
    @front.hidden = true
    assert_equal "b", middle_row[40]
    @back.layer = model.layers.add("Back").tap { |layer| layer.visible = false }
    assert_equal ["rgb"], middle_row.uniq
  end

  def test_styles
    [0, 1].each do |mode|
      model.rendering_options["RenderMode"] = mode
      assert_equal ["", "rgb"], middle_row.values_at(30, 40)
    end
    model.rendering_options["RenderMode"] = 2
    model.rendering_options["ModelTransparency"] = true
    assert_equal "rb", middle_row[40]
  end

  def test_a_section_removes_what_is_behind_its_normal
    model.entities.add_section_plane([0, 3, 0], Y_AXIS).activate
    assert_equal "b", middle_row[40]
  end

  def test_pictures_serve_as_textures_of_their_own_size
    %w[a.png a.jpg].each do |name|
      view.write_image(scratch(name), 45, 30)
      texture = model.materials.add.tap { |material| material.texture = scratch(name) }.texture
      texture.size = 9
      assert_equal [45, 30, 9, 6], [texture.image_width, texture.image_height, texture.width, texture.height]
    end
  end

  def test_a_scene_lists_and_restores_only_the_tags_that_it_hides
    shown, hidden = %w[Shown Hidden].map { |name| model.layers.add(name) }
    hidden.visible = false
    page = model.pages.add("Front")
    assert_equal [hidden], page.layers
    shown.visible = false
    hidden.visible = true
    model.pages.selected_page = page
    assert_equal [true, false], [shown.visible?, hidden.visible?]
  end

  def test_cameras_of_views_and_scenes_are_live
    camera = view.camera
    page = model.pages.add("Front", PAGE_USE_CAMERA)
    view.zoom_extents
    model.pages.selected_page = page
    refute_equal [0, -10, 0], camera.eye.to_a, "the transition has not ended"
    Simulator.fire_timers
    assert_equal [0, -10, 0], camera.eye.to_a
    assert_raises(ArgumentError) { camera.set([0, 0, 9], ORIGIN, Z_AXIS) }
  end
end
