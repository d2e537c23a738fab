"""The real process, spoken to as a reverse proxy on this machine would."""

from http.client import HTTPConnection

from weghero_site.cli.serve import MAX_REQUEST_BYTES


def ask(server, method, path, headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    connection.close()
    return response


def test_behind_https_cookies_are_secure_and_plain_http_is_sent_on(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("WEGHERO_URL", "https://club.test")
    server = serve(tmp_path / "data")
    assert "https://club.test/set-up/" in server.output

    secure = ask(server, "GET", "/sign-in/", {"Host": "club.test", "X-Forwarded-Proto": "https"})
    assert secure.status == 200
    assert "Secure" in secure.headers["Set-Cookie"]
    assert "max-age" in secure.headers["Strict-Transport-Security"]
    assert (
        ask(server, "GET", "/sign-in/", {"Host": "club.test"}).headers["Location"]
        == "https://club.test/sign-in/"
    )
    assert ask(server, "GET", "/healthz", {}).status == 200


def test_with_no_proxy_a_forwarded_header_counts_for_nothing(server):
    plain = ask(server, "GET", "/sign-in/", {"X-Forwarded-Proto": "https"})
    assert "Secure" not in plain.headers["Set-Cookie"]


def test_too_large_a_request_is_refused_before_it_is_read(server):
    assert ask(server, "POST", "/sign-in/", {"Content-Length": str(MAX_REQUEST_BYTES + 1)}).status == 413
