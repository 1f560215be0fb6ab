"""A password that is shown stays masked. A field that only keeps autofill off does not."""

import pytest

FIELD = "<p><label>{}<input autocomplete=new-password value={} {}></label>"
PLAIN = [
    ("City", ""),
    ("Your e-mail address *", ""),
    ("", "name=billingStreet"),
    ("Fruit", "role=combobox readonly"),
    ("Alter", "type=search"),
]
SECRET = [
    ("", ""),
    ("", "readonly"),
    ("New password", ""),
    ("Confirm", ""),
    ("Contraseña", "name=email"),
    ("Email 密码", ""),
    ("Name", "name=user_pwd"),
    ("Password", "role=combobox"),
    ("City", "type=password"),
]


@pytest.mark.parametrize("format", ["text", "markdown", "a11y"])
def test_only_a_field_that_is_plainly_no_password_is_read(format, read):
    page = "".join(FIELD.format(label, "shown", more) for label, more in PLAIN)
    page += "".join(FIELD.format(label, "gone", more) for label, more in SECRET)
    page += "<label>City <input autocomplete=current-password value=gone></label>"
    text = read(page, format=format).text
    assert text.count("shown") == len(PLAIN) and "gone" not in text


def test_over_http_only_a_choice_is_read(fetch):
    page = "".join(FIELD.format("", "gone", more) for more in ("", "role=combobox name=pass"))
    text = fetch(page + FIELD.format("", "shown", "role=combobox")).text
    assert text.split() == ["[password]", "[password]", "[shown]"]
