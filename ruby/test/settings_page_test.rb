# frozen_string_literal: true

require "cgi"
require "open3"
require_relative "support/shell"

# Runs the dialog's real page in headless Chromium, fed by the real Ruby, and gives Ruby what the page sends.
class SettingsPageTest < ShellTest
  FLAGS = %w[--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
             --disable-component-update --disable-sync --window-size=480,560].freeze
  NAMES = %w[chromium chromium-browser google-chrome].freeze

  def chromium
    folders = ENV.fetch("PATH").split(File::PATH_SEPARATOR)
    ENV.fetch("TRYSQUARE_CHROMIUM") do
      found = folders.product(NAMES).map { |parts| File.join(parts) }.find { |path| File.executable?(path) }
      found || (ENV.key?("CI") ? flunk("no Chromium") : skip("no Chromium on PATH or in TRYSQUARE_CHROMIUM"))
    end
  end

  # @return [Hash] what `steps` put in `seen`, and the callbacks that the page made
  def browse(steps)
    Trysquare::SettingsDialog.new.show
    @dialog = Simulator.dialogs.last
    @dialog.invoke("ready")
    page = write(File.join(@scratch, "page.html"), @dialog.html.sub("</body>") { "#{driver(steps)}</body>" })
    flags = [*FLAGS, "--user-data-dir=#{@scratch}/profile"]
    flags << "--no-sandbox" if Process.euid == 0
    flags << "--screenshot=#{ENV.fetch("TRYSQUARE_SCREENSHOT")}" if ENV.key?("TRYSQUARE_SCREENSHOT")
    dom, errors, = Open3.capture3(chromium, *flags, "--dump-dom", "file:///#{page.delete_prefix("/")}")
    JSON.parse(CGI.unescapeHTML(dom.force_encoding("UTF-8")[/data-seen="(.*?)"/, 1] || flunk(errors)))
  end

  def driver(steps)
    <<~HTML
      <script>
      var seen = { calls: [] };
      var sketchup = {
        save: function (form) { seen.calls.push(["save", form]); },
        cancel: function () { seen.calls.push(["cancel"]); },
        ready: function () {
          (0, eval)(#{JSON.generate(@dialog.scripts.last).gsub("</", "<\\/")});
          #{steps}
          document.body.setAttribute("data-seen", JSON.stringify(seen));
        }
      };
      </script>
    HTML
  end

  def test_evaluation_is_saved_only_after_the_risk_is_confirmed
    seen = browse(<<~JS)
      seen.risk = [element("risk").offsetHeight > 0];
      element("allow_eval").click();
      seen.risk.push(element("risk").offsetHeight > 0);
      element("save").click();
      element("confirmed").click();
      element("allow_eval").click();
      element("allow_eval").click();
      element("save").click();
      seen.early = seen.calls.length;
      element("confirmed").click();
      element("read_only").click();
      element("log_level").value = "debug";
      element("save").click();
    JS
    assert_equal [[false, true], 0, 1], [seen["risk"], seen["early"], seen["calls"].size]
    @dialog.invoke(*seen["calls"].first)
    Settings.load
    assert_equal({ "log_level" => "debug", "allow_eval" => true, "read_only" => true }, Settings.values)
  end

  def test_a_damaged_file_is_explained_as_text
    write(File.join(@home, "settings.json"), JSON.generate("</script><img src=x>'é" => 1))
    Settings.load
    seen = browse(<<~JS)
      seen.text = element("problem").innerText;
      seen.state = [document.images.length, element("read_only").checked, element("allow_eval").checked];
      element("cancel").click();
    JS
    assert_equal [Settings.problem, [0, true, false]], seen.values_at("text", "state")
    assert_includes seen["text"], "<img src=x>"
    @dialog.invoke(*seen["calls"].first)
    assert_empty Simulator.dialogs
  end
end
