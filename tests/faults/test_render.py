"""A host with no terminal, on a stand-in for Render."""

import re
from html import unescape
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.harness.deployment import BehindAProxy
from tests.harness.events import PASSWORD
from tests.harness.render import CODE, SERVICE, OnRender
from tests.harness.services import Caddy, running
from tournament.infra import data_folder
from tournament.transfer import export_file


def test_the_blueprint_keeps_the_data_on_one_instances_disk_and_never_deploys_by_itself():
    variables = {each["key"]: each for each in SERVICE["envVars"]}
    assert Path(variables["SPADEWORK_DATA_DIR"]["value"]).is_relative_to(SERVICE["disk"]["mountPath"])
    assert re.fullmatch(r"3\.\d+\.\d+", variables["PYTHON_VERSION"]["value"])
    assert variables["SPADEWORK_SETUP_CODE"]["sync"] is False
    assert (SERVICE["numInstances"], SERVICE["autoDeployTrigger"]) == (1, "off")


def post(visitor, path, headers=(), **fields):
    body = encode_multipart(BOUNDARY, visitor._hidden_fields(path) | fields)
    return visitor.browse(path, body, **{"Content-Type": MULTIPART_CONTENT, **dict(headers)})


def onward(answer):
    assert answer.status == 302, answer.body
    return answer.headers["Location"]


@pytest.mark.django_db
@pytest.mark.full
def test_the_setup_code_makes_the_account_resets_its_password_and_repairs(tmp_path, night, request):
    with running(Caddy) as proxy:
        web = OnRender(tmp_path, proxy)
        request.addfinalizer(web.kill)
        web.start()
        assert web.request("/healthz", headers={"Host": "added-later.test"}).status == 200
        host, stranger = BehindAProxy(proxy), BehindAProxy(proxy)
        assert onward(host.browse("/sign-in/")) == "/setup/"

        def guess(visitor, code, claims="192.0.2.1"):
            sent = {
                "CF-Connecting-IP": visitor,
                "X-Forwarded-For": f"{claims}, {visitor}, 192.0.2.9, 10.0.0.1",
            }
            return post(stranger, "/setup/", sent, code=code).status

        assert [guess("198.51.100.7", "wrong", f"192.0.2.{n}") for n in range(6)] == [200] * 5 + [429]
        assert (guess("198.51.100.7", CODE), guess("198.51.100.8", "wrong")) == (429, 200)
        host.make_the_first_account(onward(host.submit("/setup/", code=" $Even books and D’Arcy ")))
        slug = host.load(export_file.export_file(night().event, codes=True))
        assert onward(host.browse("/tv/")) == f"/e/{slug}/projector/"

        forgetful, new = BehindAProxy(proxy), f"{PASSWORD} again"
        assert b'href="/setup/"' in forgetful.browse("/sign-in/").body
        link = onward(forgetful.submit("/setup/", code=CODE))
        assert onward(forgetful.submit(link, new_password1=new, new_password2=new)) == "/events/"
        assert host.browse("/host/backups/").status == 302
        host = forgetful
        host.submit("/host/backups/")
        download = re.search(r'href="(\S+/download/)"', host.browse("/host/backups/").body.decode())[1]
        kept = ContentFile(host.browse(download).body, download.split("/")[-3].replace(".sq", " (1).sq"))

        web.stop()
        data = Path(web.env["SPADEWORK_DATA_DIR"])
        for lost in (data / data_folder.DATABASE, *data.glob("backups/*.sqlite3")):
            lost.write_bytes(b"damaged" * 1000)
        web.start()
        assert web.request("/healthz").status == 200
        assert b'href="/setup/"' in host.browse("/events/").body
        assert stranger.submit("/repair/", backup="none").status == 503
        assert onward(host.submit("/setup/", code=CODE)) == "/repair/"
        fresh = host.submit("/repair/", backup="none").body.decode()
        host.make_the_first_account(re.search(r'href="(/welcome/\S+)"', fresh)[1])
        form = unescape(re.search(r'action="(\?pass=\S+)"', host.browse("/host/backups/").body.decode())[1])
        host.submit(onward(post(host, f"/host/backups/{form}", backup=kept)))
        assert host.browse(f"/desk/{slug}/").status == 200
