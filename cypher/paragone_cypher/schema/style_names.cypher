// Style names are unique.
CREATE CONSTRAINT style_names IF NOT EXISTS FOR (style:Style) REQUIRE style.name IS UNIQUE
