"""Prints a sheet to a PDF on Letter paper: `/usr/bin/python3 print_in_webkit.py URL PDF COOKIES`.

WebKit's driver cannot print, so this calls the same library, from Debian's Python, which has its bindings.
"""

import json
import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1", "Soup": "3.0"})
from gi.repository import Gtk, Soup, WebKit2  # noqa: E402

LAID_OUT = (
    'while (!document.querySelector(".paper[data-pages]")) await new Promise((go) => setTimeout(go, 50))'
)

url, pdf, cookies = sys.argv[1:]
view = WebKit2.WebView.new_with_context(WebKit2.WebContext.new_ephemeral())
window = Gtk.Window(child=view, default_width=1200, default_height=900)
window.show_all()


def wait_for(start):
    start(lambda *_: Gtk.main_quit())
    Gtk.main()


for each in json.loads(cookies):
    cookie = Soup.Cookie.new(each["name"], each["value"], each["domain"], "/", -1)
    wait_for(lambda done, new=cookie: view.get_context().get_cookie_manager().add_cookie(new, None, done))

view.load_uri(url)
wait_for(
    lambda done: view.connect("load-changed", lambda _, step: step == WebKit2.LoadEvent.FINISHED and done())
)
wait_for(lambda done: view.call_async_javascript_function(LAID_OUT, -1, callback=done))

settings, paper = Gtk.PrintSettings(), Gtk.PageSetup()
settings.set_printer("Print to File")
settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, Path(pdf).resolve().as_uri())
paper.set_paper_size(Gtk.PaperSize.new(Gtk.PAPER_NAME_LETTER))
printing = WebKit2.PrintOperation(web_view=view, print_settings=settings, page_setup=paper)
printing.connect("failed", lambda _, error: print(error.message, file=sys.stderr))
wait_for(lambda done: (printing.connect("finished", done), printing.print_()))
