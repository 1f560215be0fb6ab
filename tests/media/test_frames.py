"""Containers and codecs, and files that are broken or are not videos."""

import io
import json
import socket
import wave

import av
import films
import pillow_heif
import pytest
from support import zrv

from zero_vision import UnreadableError, UnsupportedVideoError, UsageError, read_image, read_video
from zero_vision.media import frames
from zero_vision.media.frames import Video

TEXTS = ["First slide", "Second slide", "Third slide"]
FILM = films.slides([[text] for text in TEXTS], films.Look((320, 120)), hold=2)
EXPECTED = [(0, TEXTS[0]), (2, TEXTS[1]), (4, TEXTS[2])]
HEVC = {"codec": "libx265", "x265-params": "log-level=none"}


def entries(path, **options):
    return [(entry.t, entry.text) for entry in read_video(path, **options).transcript]


def assert_refused(path, status, cause):
    done = zrv("ocr", path)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("-é: 100%d.m4v", {}),
        ("a.mov", HEVC),
        ("ten-bit.mp4", HEVC | {"pixels": "yuv420p10le"}),
        ("a.webm", {"codec": "libvpx-vp9"}),
        ("no-duration.webm", {"codec": "libvpx-vp9", "muxing": {"live": "1"}}),
        ("a.mkv", {"codec": "libsvtav1"}),
        ("rgb.mkv", {"codec": "libx264rgb", "pixels": "rgb24"}),
        ("fragments.mp4", {"muxing": {"movflags": "frag_keyframe+empty_moov"}}),
        ("a.ts", {}),
        ("a.m2ts", {}),
        ("90.mp4", {"rotation": 90}),
        ("180.mp4", {"rotation": 180}),
        ("270.mov", {"rotation": -90}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_formats(name, encoding, tmp_path):
    path = FILM.save(tmp_path / name, **encoding)
    result = read_video(path)
    assert [(entry.t, entry.text) for entry in result.transcript] == EXPECTED
    assert not any("recording" in warning for warning in result.warnings)
    assert entries(path, start=3) == [(3, TEXTS[1]), (4, TEXTS[2])]
    with pytest.raises(UsageError, match="past the end"):
        read_video(path, start=7)


def older(path, codec, film=FILM):
    """These codecs take only a steady rate, and no `crf`."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, 25, width=320, height=120, bit_rate=2_000_000)
        for number in range(round(25 * film.seconds)):
            container.mux(stream.encode(av.VideoFrame.from_image(film.draw(number / 25))))
        container.mux(stream.encode(None))
    return path


def assert_near(found, expected):
    assert [text for _, text in found] == [text for _, text in expected]
    assert [t for t, _ in found] == pytest.approx([t for t, _ in expected], abs=0.15)


@pytest.mark.parametrize(
    ("name", "codec"), [("a.wmv", "wmv2"), ("a.mpg", "mpeg1video"), ("a.vob", "mpeg2video")]
)
def test_older_formats(name, codec, tmp_path):
    path = older(tmp_path / name, codec)
    result = json.loads(zrv("ocr", "--json", path).stdout)
    assert_near([(entry["t"], entry["text"]) for entry in result["transcript"]], EXPECTED)
    assert result["warnings"] == []
    assert_near(entries(path, start=3), [(3, TEXTS[1]), (4, TEXTS[2])])


def test_a_cut_off_wmv_says_that_it_breaks_off(tmp_path):
    path = older(tmp_path / "a.wmv", "wmv2")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    result = read_video(path)
    assert TEXTS[0] in result.text and TEXTS[2] not in result.text
    assert any("breaks off" in warning for warning in result.warnings)


@pytest.mark.parametrize("name", ["a.vob", "a.ts"])
def test_times_run_on_where_the_files_own_start_again(name, tmp_path):
    path, more = tmp_path / name, films.slides([["Fourth"], ["Fifth"]], films.Look((320, 120)))
    path.write_bytes(b"".join(older(path, "mpeg2video", f).read_bytes() for f in (FILM, more)))
    assert_near(entries(path), [*EXPECTED, (6, "Fourth"), (8, "Fifth")])
    assert_near(entries(path, start=7), [(7, "Fourth"), (8, "Fifth")])


@pytest.mark.parametrize(
    ("name", "codec", "cause"),
    [
        ("a.h264", "libx264", "is a raw video stream"),
        ("a.m2v", "mpeg2video", "is a raw video stream"),
        ("a.mxf", "mpeg2video", "another format"),
        ("a.ivf", "libvpx", "another format"),
        ("a.nut", "mpeg4", "another format"),
        ("a.y4m", "rawvideo", "another format"),
    ],
)
def test_a_video_of_another_format_is_refused_as_a_video(name, codec, cause, tmp_path):
    path = older(tmp_path / name, codec, films.slides([["One"]], films.Look((320, 120)), hold=0.2))
    assert_refused(path, 5, cause)
    with pytest.raises(UnsupportedVideoError, match="convert it to MP4"):
        read_video(path)


def test_raw_hevc_is_refused_as_a_video(tmp_path):
    assert_refused(FILM.save(tmp_path / "a.hevc", rate=1, **HEVC), 5, "is a raw video stream")


@pytest.mark.parametrize("brand", [b"msf1", b"heic"])
def test_a_heic_sequence_is_a_video_and_not_its_cover(brand, tmp_path):
    pillow_heif.from_pillow(FILM.draw(4)).save(cover := io.BytesIO())
    still = cover.getvalue()
    end = int.from_bytes(still[:4])
    still = still[:8] + brand + still[12 : end - 4] + b"msf1" + still[end:]
    movie = FILM.save(tmp_path / "a.mp4", **HEVC).read_bytes()
    data, index = movie.index(b"mdat") - 4, movie.rindex(b"moov") - 4
    # The index goes after the cover's, so the one offset in each moves.
    split, track = still.index(b"mdat") - 4, bytearray(movie[index:])
    at = track.index(b"stco") + 12
    track[at : at + 4] = (len(still) + len(track) + 8).to_bytes(4)
    head = still[:split].replace((split + 8).to_bytes(4), (split + len(track) + 8).to_bytes(4))
    (path := tmp_path / "a.heic").write_bytes(head + track + still[split:] + movie[data:index])
    transcript = json.loads(zrv("ocr", "--json", path).stdout)["transcript"]
    assert [(entry["t"], entry["text"]) for entry in transcript] == EXPECTED
    with pytest.raises(UnreadableError, match="read it as a video"):
        read_image(path)


def test_times_are_the_frames_own(tmp_path):
    stamps = [0, 0.734, 61.2]
    path = films.encode(tmp_path / "a.mkv", [(t, FILM.draw(2 * n)) for n, t in enumerate(stamps)])
    assert entries(path) == list(zip(stamps, TEXTS, strict=True))


@pytest.mark.parametrize("name", ["a.gif", "a.webp"])
def test_animations(name, tmp_path):
    first, *rest = (FILM.draw(t) for t in (0, 2, 4))
    first.save(tmp_path / name, save_all=True, append_images=rest, duration=[500, 1500, 100])
    transcript = json.loads(zrv("ocr", "--json", tmp_path / name).stdout)["transcript"]
    assert transcript == [{"t": t, "text": s} for t, s in zip((0, 0.5, 2), TEXTS, strict=True)]


@pytest.mark.parametrize(
    ("name", "muxing"), [("a.mkv", {}), ("a.mp4", {"movflags": "faststart"}), ("a.gif", None)]
)
def test_a_recording_that_breaks_off_gives_its_beginning(name, muxing, tmp_path):
    path = tmp_path / name
    if muxing is None:
        pages = [FILM.draw(t) for t in (0, 2, 0, 2, 0, 4)]
        pages[0].save(path, save_all=True, append_images=pages[1:], duration=2000)
    else:
        FILM.save(path, muxing=muxing, g="5")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    done = zrv("ocr", path)
    assert done.returncode == 0 and TEXTS[1] in done.stdout and TEXTS[2] not in done.stdout
    assert "the recording breaks off at" in done.stderr


@pytest.mark.parametrize("name", ["a.webm", "a.gif", "a.webp"])
def test_a_file_cut_anywhere_is_read_or_refused(name, tmp_path):
    path, outcomes = tmp_path / name, set()
    if name == "a.webm":
        FILM.save(path, codec="libvpx-vp9", rate=1)
    else:
        FILM.draw(0).save(path, save_all=True, append_images=[FILM.draw(2)], duration=2000)
    whole = path.read_bytes()
    for length in range(len(whole), 0, -len(whole) // 25):
        path.write_bytes(whole[:length])
        try:
            outcomes.add(read_video(path, start=0.5).ok)
        except (UnreadableError, UnsupportedVideoError, UsageError):
            outcomes.add(False)
    assert outcomes == {True, False}


def test_an_mp4_without_its_index(tmp_path):
    path = FILM.save(tmp_path / "a.mp4")
    path.write_bytes(path.read_bytes().partition(b"moov")[0][:-4])
    assert_refused(path, 5, "cut off before its index")


def test_an_unknown_codec(tmp_path):
    path = FILM.save(tmp_path / "a.mkv")
    path.write_bytes(path.read_bytes().replace(b"V_MPEG4/ISO/AVC", b"V_NOT/YET/KNOWN"))
    assert_refused(path, 5, "codec is unknown")


def test_audio_alone(tmp_path):
    with av.open(tmp_path / "a.mp4", "w") as container:
        stream, silence = container.add_stream("aac", 8000), av.AudioFrame("fltp", "stereo", 1024)
        silence.sample_rate = 8000
        for plane in silence.planes:
            plane.update(bytes(plane.buffer_size))
        container.mux([*stream.encode(silence), *stream.encode(None)])
    with wave.open(str(tmp_path / "a.wav"), "w") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(1600))
    assert_refused(tmp_path / "a.mp4", 5, "has no video stream")
    assert_refused(tmp_path / "a.wav", 5, "has no video stream")


@pytest.mark.parametrize("name", ["list.m3u8", "list.mp4"])
@pytest.mark.parametrize(
    "playlist",
    [
        "#EXTM3U\n#EXT-X-TARGETDURATION:6\n#EXTINF:6,\n{}\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile {}\n",
    ],
    ids=["hls", "concat"],
)
def test_a_playlist_opens_nothing(playlist, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FILM.save(tmp_path / "other.ts")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        for target in ("other.ts", f"http://127.0.0.1:{server.getsockname()[1]}/other.ts"):
            (tmp_path / name).write_text(playlist.format(target))
            with pytest.raises(UnsupportedVideoError, match="playlist"):
                read_video(name)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_still_image_and_an_empty_file(tmp_path):
    FILM.draw(0).save(tmp_path / "a.png")
    with pytest.raises(UnsupportedVideoError, match="still image"):
        read_video(tmp_path / "a.png")
    (tmp_path / "a.mp4").touch()
    with pytest.raises(UnreadableError, match="is empty"):
        read_video(tmp_path / "a.mp4")


def test_frames_over_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "MAX_FRAME_PIXELS", 100 * 100)
    with pytest.raises(UnreadableError, match="over the limit"):
        read_video(FILM.save(tmp_path / "a.mp4"))


def test_a_video_without_text_says_so(tmp_path):
    result = read_video(films.slides([[]], hold=1).save(tmp_path / "a.mp4"))
    assert (result.transcript, result.warnings) == ((), ("no text was found",))


def test_a_cut_off_avi_says_that_it_breaks_off(tmp_path):
    path = FILM.save(tmp_path / "a.avi", codec="mjpeg", pixels="yuvj420p")
    assert not any("breaks off" in warning for warning in read_video(path).warnings)
    data = path.read_bytes()
    path.write_bytes(data[: data.rindex(b"idx1") // 2])  # Half of what lies before its index.
    result = read_video(path)
    assert TEXTS[2] not in result.text
    assert any("breaks off" in warning for warning in result.warnings)


def test_repeats_of_a_still_picture_are_skipped_and_a_change_keeps_its_time(tmp_path):
    path = films.slides([["Page 5"], ["Page 6"]], hold=4.1).save(tmp_path / "a.mp4", rate=30)

    def frames(**how):
        return list(Video(str(path), 0).frames(0, keys_only=False, **how))

    def changed_at(frames):
        first = frames[0].brightness().astype(int)
        return next(frame.t for frame in frames if abs(frame.brightness() - first).max() > 80)

    every, fewer = frames(), frames(skips_repeats=True)
    assert len(fewer) < 0.7 * len(every) and changed_at(fewer) == changed_at(every)
