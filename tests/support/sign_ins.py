"""Plain sign-in pages, each a centred card, and pictures of pages."""

from functools import cache
from io import BytesIO

from PIL import Image
from support.looks import drawn

from pagegrain.browser.image_files import image_snapshot

ENGLISH = ("Sign in", "Email", "Password", "Forgot your password?")
FINNISH = ("Kirjaudu sisään", "Sähköposti", "Salasana", "Unohditko salasanasi? Tilaa uusi")


@cache
def sign_in(name="", colour="#0d6efd", logo="", note="", action="/session", words=ENGLISH):
    verb, user, password, lost = words
    disc = f'<circle cx="28" cy="28" r="28" fill="{colour}"/>'
    letter = f'<text x="28" y="40" font-size="34" text-anchor="middle" fill="#fff">{logo}</text>'
    return drawn(f"""<meta charset="utf-8"><title>{verb} | {name}</title><style>
        body {{ font: 16px/1.5 Arial; background: #f3f4f6; color: #222 }}
        form {{ width: 340px; margin: 150px auto; padding: 32px; background: #fff; border-radius: 8px }}
        input, button {{ box-sizing: border-box; width: 100%; margin-bottom: 16px; padding: 12px }}
        button {{ border: 0; color: #fff; background: {colour} }}</style>
        <form method="post" action="{action}">
          {f'<svg width="56" height="56">{disc}{letter}</svg>' if logo else ""}
          <h1>{name or verb}</h1><p>{note}</p>
          <label>{user}<input type="email"></label><label>{password}<input type="password"></label>
          <button>{verb}</button><a href="/reset">{lost}</a>
        </form>""")


def screen_of(snapshot):
    return Image.open(BytesIO(snapshot.screenshot)).crop((0, 0, *snapshot.viewport))


def as_page(picture, source="shot.jpg", quality=80, viewport=(1440, 900)):
    file = BytesIO()
    picture.save(file, "JPEG", quality=quality)
    return image_snapshot(file.getvalue(), source, viewport)
