import json
import traceback

import msgspec
import pytest
from support import ROOT, zrv

from zero_vision import ConfigError
from zero_vision.config import load_config

SECRET = "Zx81Qm40Lp27Vb93Kd55"


def in_cloud(**settings):
    return {"engines": {"cloud-vlm": settings}}


def settings_in(section, prefix=""):
    for name, value in section.items():
        if isinstance(value, dict):
            yield from settings_in(value, f"{prefix}{name}.")
        else:
            yield prefix + name, json.dumps(value)


def test_a_host_overrides_see_settings_one_by_one(configure, monkeypatch):
    configure({"threads": 2, "see": {"asciiWidth": 40, "defaultModel": "eye", "vlmMaxChars": 9}})
    monkeypatch.setenv("ZEROVISION_SEE", '{"asciiWidth": 60, "defaultModel": null}')
    config = load_config()
    assert (config.threads, config.see.vlm_max_chars) == (2, 9)
    assert (config.see.ascii_width, config.see.default_model) == (60, None)


@pytest.mark.parametrize("text", ["{", "[]", '{"width": 3}', '{"gatewayBaseUrl": "ftp://a"}'])
def test_a_wrong_override_is_blamed_on_its_variable(monkeypatch, text):
    monkeypatch.setenv("ZEROVISION_SEE", text)
    with pytest.raises(ConfigError, match=r"^ZEROVISION_SEE: "):
        load_config()


def test_a_format_1_file_with_every_key_opens_whole(config_file):
    """Users have files like this one, so it is never edited."""
    text = (ROOT / "tests" / "config_format_1.json").read_text("utf-8")
    config_file.write_text(text)
    written = set(settings_in(json.loads(text)))
    assert len(written) == 33
    assert written <= set(settings_in(msgspec.to_builtins(load_config())))


def test_nothing_defaults_to_a_gateway_model_or_key():
    config = load_config()
    see = config.see
    assert not any([see.engine, see.default_model, see.fallback_models, see.gateway_base_url])
    assert not any([see.credential_path, see.credential_keys, config.mcp.allow_cloud])
    assert (config.mcp.max_chars, see.ascii_width, see.vlm_max_chars) == (24_000, 88, 4000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_edit_applies_at_once_however_it_was_saved(config_file, encoding):
    for model in ("one", "zwölf"):
        text = json.dumps({"see": {"defaultModel": model}}, ensure_ascii=False)
        config_file.write_text(text, encoding)
        assert load_config().see.default_model == model


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('{"engin": "screen"}', "`engin` is not a setting; use one of engine,"),
        ('{"see": {"asciiWidht": 3}}', "`see.asciiWidht`"),
        ('{"see": {"asciiWidth": 0}}', "`see.asciiWidth`"),
        ('{"see": {"fallbackModels": "one"}}', "`see.fallbackModels`"),
        ('{"mcp": {"allowCloud": "yes"}}', "`mcp.allowCloud`"),
        ('{"engines": {"cloud-vlm": {"provider": "acme"}}}', "'acme'; use one of gemini"),
        ('{"engines": {"local-vlm": {"baseUrl": "localhost:11434"}}}', "local-vlm.baseUrl"),
        ('{"threads": 1, "threads": 2}', "`threads` is set twice"),
        ('{"threads": 1,}', "line 1"),
        (r'{"see": {"credentialPath": "C:\Users\me"}}', r"\ as \\"),
        ("[]", "object"),
        ("", "not valid JSON"),
    ],
)
def test_a_mistake_is_named_with_the_file(config_file, text, named):
    config_file.write_text(text)
    with pytest.raises(ConfigError) as caught:
        load_config()
    assert str(caught.value).startswith(f"{config_file}: ") and named in str(caught.value)


@pytest.mark.parametrize(
    "settings",
    [
        in_cloud(apiKey=SECRET),
        in_cloud(apiKeyEnv=SECRET),
        in_cloud(apiKeyEnv=f"sk-{SECRET}"),
        in_cloud(provider=f"sk-{SECRET}"),
        in_cloud(baseUrl=f"https://me:{SECRET}@gateway.invalid/v1"),
        in_cloud(baseUrl=f"https://gateway.invalid/v1?key={SECRET}"),
        {"see": {"credentialKeys": ["FIRST_KEY", SECRET]}},
        {"GEMINI_API_KEY": SECRET},
    ],
)
def test_a_key_is_refused_and_never_echoed(configure, settings):
    configure(settings)
    with pytest.raises(ConfigError) as caught:
        load_config()
    assert SECRET not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("name", ["OPENCODE_GO_API_KEY", "my_key", "Gemini_Key2"])
def test_a_variables_name_is_not_taken_for_a_key(configure, name):
    configure(in_cloud(apiKeyEnv=name))
    assert load_config().engines.cloud_vlm.api_key_env == name


def test_the_command_exits_1_with_one_line(configure):
    configure(in_cloud(apiKey=SECRET))
    done = zrv("see", "absent.png")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "engines.cloud-vlm.apiKey`" in done.stderr and "environment variable" in done.stderr
