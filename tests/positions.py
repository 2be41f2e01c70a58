"""Positions that several tests start from."""

# Six-card Golf for two.
LATE = {
    "layouts": ["Ks 5h 7d / Kd (3c) (9h)", "4s (4h) Qd / (4d) 2c (Ah)"],
    "stock": "7s 8s Jc",
    "discards": "5c 6d",
}

# Enough to go out in Hand and Foot.
BOOKS = (
    "Ks Ks Kh Kh Kd Kd Kc, 5s 5s 5h 5h 5d 5d 5c, Qs Qs Qh Qh Qd Qd 2s, "
    "6s 6s 6h 6h 6d 2h Jo, 2c 2c 2d 2d 2s Jo Jo"
)
