import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paragone.errors import InputError
from paragone.queries.pagination import sort_and_paginate


def get_tens_key(number):
    return number // 10, str(number)


@given(st.sets(st.integers(0, 60)), st.integers(1, 7))
def test_pages_contain_each_result_once_despite_ties(numbers, page_size):
    pages = [sort_and_paginate(numbers, get_tens_key, page_size, None)]
    while pages[-1].has_next:
        pages.append(sort_and_paginate(numbers, get_tens_key, page_size, pages[-1].end_cursor))
    assert [number for page in pages for number in page] == sorted(numbers, key=get_tens_key)


def test_cursor_stays_valid_after_earlier_results_are_removed():
    cursor = sort_and_paginate([1, 2, 3, 4], get_tens_key, 2, None).end_cursor
    assert sort_and_paginate([3, 4], get_tens_key, 2, cursor) == [3, 4]


json_like_cursors = st.text('[]{}",:-1e.aNInfity ').map(
    lambda s: base64.urlsafe_b64encode(s.encode()).decode()
)


@given(st.one_of(st.text(), json_like_cursors))
def test_malformed_cursor_is_rejected(text):
    with pytest.raises(InputError, match="not a cursor"):
        sort_and_paginate([1, 2], get_tens_key, 1, text)


def test_cursor_from_another_list_is_rejected():
    cursor = sort_and_paginate("ab", lambda letter: (letter,), 1, None).end_cursor
    with pytest.raises(InputError, match="not a cursor of this list"):
        sort_and_paginate([1, 2], get_tens_key, 1, cursor)
