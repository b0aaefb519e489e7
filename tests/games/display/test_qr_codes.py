from games.display.qr_codes import qr_code


def test_a_link_is_drawn_without_its_text_and_only_up_to_a_length():
    drawing = qr_code("http://example.com/<script>")
    assert ("<svg" in drawing, "script" in drawing, "style" in drawing) == (True, False, False)
    assert qr_code(f"http://{'a' * 5000}/") == ""
