"""The actors of the starter projects. Each is a strip of frames, as a user's own art would be."""

from canvas import TILE, Picture, blank, centered, outlined, put, standing, text

COIN = (
    "..gggg.. .gwwgga. gwgaagga gwgaggga gggaggga gggaggga .gggaga. ..aaaa..",
    "..gg.. .gwga. gwgaga gwgaga gggaga gggaga .ggga. ..aa..",
    "wa wa wa ga ga ga ga aa",
)
SLIME = (
    (
        "....RRRR.... ..RReeRRRR.. .ReeRRRRRRR. .ReRRRwKRwK. RRRRRRwKRwKR RRRRRRRRRRRR"
        " RRRRRRRWWRRR WRRRRRRRRRRW .WWWWWWWWWW."
    ),
    (
        "....RRRRRR.... ..RReeRRRRRR.. .ReeRRRwKRwKR. RRRRRRRwKRwKRR RRRRRRRRRRRRRR"
        " WRRRRRRRWWRRRW .WWWWWWWWWWWW."
    ),
)
# An old heron, who faces right.
ELDER = (
    "..lmww...... .l.wwKwgggg. ...wwwwaa... ....ww...... ....mw...... .....ww..... ...mmww....."
    " .mmmlmww.... mllllmww.... lllhlmw..... .hhlmm...... ...a.a...... ...a.a...... ...aaaa....."
)


def strip(frames: list[Picture]) -> Picture:
    picture = blank(TILE * len(frames), TILE)
    for index, frame in enumerate(frames):
        put(picture, frame, index * TILE, 0)
    return picture


def strips() -> dict[str, Picture]:
    blinking = ELDER.replace("wKw", "wlw")
    return {
        "coin": strip([outlined(centered(text(COIN[step]))) for step in (0, 0, 1, 2, 1)]),
        "slime": strip([outlined(standing(text(rows))) for rows in SLIME]),
        "elder": strip([outlined(standing(text(rows))) for rows in (*[ELDER] * 7, blinking)]),
    }
