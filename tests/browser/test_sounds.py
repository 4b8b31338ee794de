"""The table's sounds, in Chromium. They are rendered to samples and measured, since nobody is listening."""

from tests.browser.test_acting import CHOOSE
from tests.browser.test_table import open_table  # noqa: F401
from tests.support.scripted_table import blinds, tournament_state

# Each noise notes its name as it is made, and all go to a context that can be rendered.
LISTEN = """async () => {
  window.AudioContext = class extends OfflineAudioContext {
    constructor() { super(1, 44100 * 5, 44100); window.audio = this; }
    get state() { return "running"; }
  };
  (await import("/static/js/table/chime.js")).wakeSound();
  const {NOISES} = await import("/static/js/table/noises.js");
  window.heard = [];
  for (const [name, make] of Object.entries(NOISES)) NOISES[name] = () => (heard.push(name), make());
}"""
# A module is loaded anew under another address, and so gets a context of its own.
PEAKS = """async () => {
  const {NOISES} = await import("/static/js/table/noises.js");
  const peaks = {};
  for (const [name, make] of Object.entries(NOISES)) {
    const {sound, wakeSound} = await import(`/static/js/table/chime.js?${name}`);
    wakeSound();
    sound(make());
    const samples = (await audio.startRendering()).getChannelData(0);
    peaks[name] = samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  }
  return peaks;
}"""
GAINS = """async () => {
  const real = AudioParam.prototype.linearRampToValueAtTime, gains = [];
  AudioParam.prototype.linearRampToValueAtTime = (gain) => gains.push(gain);
  (await import("/static/js/table/speaker.js")).play([{at: 0, wave: "sine", pitch: 440, ring: 1, volume: 1}]);
  AudioParam.prototype.linearRampToValueAtTime = real;
  return gains;
}"""


def acted(action, amount=0, all_in=False):
    return {"type": "acted", "seat": 4, "action": action, "amount": amount, "to": amount, "all_in": all_in}


def won(seat):
    return {"type": "won", "pot": 0, "amount": 400, "shares": [{"seat": seat, "amount": 400, "hand": None}]}


def test_the_table_sounds_like_what_happens_at_it_as_loudly_as_you_choose(open_table):  # noqa: F811
    table = open_table(tournament_state(), stopped_clock=True, reduced_motion="reduce")
    page = table.page
    page.evaluate(LISTEN)

    def heard(*events, **changes):
        table.show(tournament_state(events=list(events), **changes))
        page.clock.run_for(1000)  # A pot is paid in a scene of its own.
        return page.evaluate("heard.splice(0)")

    flop = {"type": "board", "street": "flop", "cards": ["As", "Td", "2c"]}
    assert heard({"type": "dealt", "seat": 1}, {"type": "dealt", "seat": 4}) == ["deal"]
    assert heard(acted("check"), flop) == ["check", "flop"]
    assert heard(acted("raise", 300)) + heard(acted("call", 90, all_in=True)) == ["raise", "all_in"]
    assert heard(acted("fold"), won(1)) == ["fold", "pot", "win"]
    assert heard(won(4)) == ["pot"]
    assert heard(acted("check"), catch_up=True) == []

    page.evaluate(CHOOSE, ["table_sounds", False])
    clock = tournament_state()["game"]["clock"] | {"level": 3, "blinds": blinds(150)}
    assert heard(acted("check"), game={"clock": clock}) == ["level"]
    assert heard(game={"clock": clock}) == []
    for name, quiet in [("sound", False), ("just_cards", True)]:
        page.evaluate(CHOOSE, ["table_sounds", True])
        page.evaluate(CHOOSE, [name, quiet])
        assert heard(acted("check")) == []
        page.evaluate(CHOOSE, [name, not quiet])
    assert heard(game={"finished": True}, tournament={"winner": "Bob"}) == ["champion"]

    table.page.get_by_label("Menu").click()
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Volume").fill("100")
    assert page.evaluate("heard.splice(0)") == ["raise"]
    [loudest] = page.evaluate(GAINS)
    page.get_by_label("Volume").fill("10")
    assert page.evaluate(GAINS)[0] < loudest / 50

    peaks = page.evaluate(PEAKS)
    assert all(0.02 < peak < 1 / loudest for peak in peaks.values()), peaks
