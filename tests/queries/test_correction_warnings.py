def test_partial_artist_name_offers_the_existing_artist(collection):
    painting = collection.paintings(first=1)[0]
    name = painting.artist.name
    [warning] = collection.check_correction(painting.id, maker=f"Workshop of {name.split()[-1]}")
    assert (warning.field, warning.replacements[0]) == ("maker", f"Workshop of {name}")
    assert collection.check_correction(painting.id, maker=name) == []
    assert collection.check_correction(painting.id, maker="Xiu Qwyzzk") == []


def test_date_outside_the_lifetime_warns_only_for_own_work(collection):
    painting = collection.paintings(first=1)[0]
    artist = painting.artist
    [warning] = collection.check_correction(painting.id, date="188")
    assert warning.field == "date"
    assert f"{artist.name} ({artist.born}–{artist.died})" in warning.message
    assert collection.check_correction(painting.id, date=str(artist.born + 30)) == []
    assert collection.check_correction(painting.id, maker=f"After {artist.name}", date="1999") == []
