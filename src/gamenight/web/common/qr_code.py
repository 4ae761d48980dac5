from io import BytesIO

import segno
from fastapi import Response


def qr_code_of(link: str) -> Response:
    image = BytesIO()
    segno.make(link, micro=False).save(image, kind="svg", border=3, light="white", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
