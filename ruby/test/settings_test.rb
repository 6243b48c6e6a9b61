# frozen_string_literal: true

require_relative "support/shell"

class SettingsTest < ShellTest
  CHOSEN = %({\r\n"format": 1, "log_level": "DEBUG", "allow_eval": true, "read_only": false\r\n}\r\n)

  def file
    File.join(@home, "settings.json")
  end

  def load_text(text)
    write(file, text)
    Settings.load
  end

  def state
    [Settings.log_level, Settings.allow_eval?, Settings.read_only?]
  end

  def submit(form)
    Trysquare::SettingsDialog.new.show
    Simulator.dialogs.last.tap { |dialog| dialog.invoke("save", JSON.generate(form)) }
  end

  def test_a_new_user_can_model_but_not_evaluate
    assert_equal ["info", false, false], state
    assert_nil Settings.problem
  end

  def test_the_file_reads_the_same_however_an_editor_saved_it
    [CHOSEN, "\uFEFF#{CHOSEN}", "\uFEFF#{CHOSEN}".encode("UTF-16LE"), "// mine\n#{CHOSEN}"].each do |text|
      load_text(text)
      assert_equal ["debug", true, false, nil], [*state, Settings.problem]
    end
  end

  def test_a_damaged_file_means_the_safe_values_and_is_kept
    ["", "\xFF\xFF", CHOSEN[0, 50], "[]", '{"format":2,"allow_eval":true}', '{"allow_eval":"false"}',
     '{"readonly":true}', '{"log_level":"loud"}'].each_with_index do |text, count|
      load_text(text)
      assert_equal ["info", false, true], state, text.inspect
      assert_includes Settings.problem, file
      sleep 0.002 # The kept files are named by the millisecond.
      Settings.save({})
      kept = Dir.glob("settings.damaged-*", base: @home).sort
      assert_equal [count + 1, text.b, nil], [kept.size, File.binread(File.join(@home, kept.last)), Settings.problem]
    end
  end

  def test_consent_for_one_run_is_never_saved
    Trysquare.const_set(:CONSENT_TO_EVAL, true)
    assert_predicate Settings, :allow_eval?
    submit(Settings.values)
    refute JSON.parse(File.binread(file)).fetch("allow_eval")
  ensure
    Trysquare.send(:remove_const, :CONSENT_TO_EVAL)
  end

  def test_the_dialog_saves_and_closes
    submit(log_level: "warn", allow_eval: true, read_only: true, confirmed: true)
    assert_empty Simulator.dialogs
    assert_equal({ "format" => 1, "log_level" => "warn", "allow_eval" => true, "read_only" => true },
                 JSON.parse(File.binread(file)))
    assert_equal ["warn", true, true], state
  end

  def test_evaluation_needs_the_confirmation
    dialog = submit(log_level: "info", allow_eval: true, read_only: false, confirmed: false)
    refute_predicate Settings, :allow_eval?
    refute_path_exists file
    assert_includes dialog.scripts.last, "confirm the risk"
  end

  def test_read_only_holds_even_if_it_cannot_be_saved
    write(@home, "a file in the folder's place")
    assert_includes submit(read_only: true).scripts.last, "could not be saved"
    assert_predicate Settings, :read_only?
  end
end
