"""A JSON file that an editor saved in a code page is read, and the page says which was guessed."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tournament.domain.house_rules import rules_file
from tournament.models import Event


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_rules_file_and_an_export(night, desk, encoding):
    spades = night(teams=2)
    Event.objects.update(name="Café Night")

    def upload(document):
        return SimpleUploadedFile("saved.json", json.dumps(document, ensure_ascii=False).encode(encoding))

    rules = upload({"spadework_rules": 1, "name": "Café", "rules": {}})
    export = upload(json.loads(desk.get(reverse("download_export", args=[spades.slug])).getvalue()))
    for page in (
        desk.post(reverse("load_rules", args=[spades.slug]), {"file": rules}),
        desk.post(reverse("load_event"), {"export": export}, follow=True),
    ):
        assert ("so it was read as" in page.text) == (encoding != "utf-8")


@pytest.mark.parametrize("name", ["Café", "Muñoz", "Núñez", "Óscar’s", "Jesús", "Aces–High"])
def test_json_that_is_not_unicode_is_windows_text(name):
    text = json.dumps({"spadework_rules": 1, "name": name, "rules": {}}, ensure_ascii=False)
    read = rules_file.read(text.encode("cp1252"))
    assert (read.name, read.guessed_encoding) == (name, "cp1252")
