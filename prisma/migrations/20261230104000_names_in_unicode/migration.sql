-- Names are stored in punycode, in which a part of a label cannot be looked for. These decode it as RFC 3492 says.

-- A label that is no valid punycode comes back as it is.
CREATE FUNCTION label_in_unicode(label text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
  parts text[] := regexp_match(label, '^xn--(?:([a-z0-9_-]*)-)?([a-z0-9]+)$');
  decoded text := coalesce(parts[1], '');
  digits text := parts[2];
  next_digit int := 1;
  code bigint := 128;
  place bigint := 0;
  bias int := 72;
  damping int := 700;
  delta bigint;
  weight bigint;
  digit int;
  threshold int;
  k int;
BEGIN
  IF digits IS NULL THEN RETURN label; END IF;
  WHILE next_digit <= length(digits) LOOP
    delta := 0;
    weight := 1;
    k := 36;
    LOOP
      IF next_digit > length(digits) OR weight > 2 ^ 31 THEN RETURN label; END IF;
      digit := strpos('abcdefghijklmnopqrstuvwxyz0123456789', substr(digits, next_digit, 1)) - 1;
      next_digit := next_digit + 1;
      delta := delta + digit * weight;
      threshold := least(greatest(k - bias, 1), 26);
      EXIT WHEN digit < threshold;
      weight := weight * (36 - threshold);
      k := k + 36;
    END LOOP;

    code := code + (place + delta) / (length(decoded) + 1);
    place := (place + delta) % (length(decoded) + 1) + 1;
    IF code > x'10FFFF'::int OR code BETWEEN x'D800'::int AND x'DFFF'::int THEN RETURN label; END IF;
    decoded := overlay(decoded PLACING chr(code::int) FROM place::int FOR 0);

    delta := delta / damping;
    delta := delta + delta / length(decoded);
    damping := 2;
    k := 0;
    WHILE delta > 455 LOOP
      delta := delta / 35;
      k := k + 36;
    END LOOP;
    bias := k + 36 * delta / (delta + 38);
  END LOOP;
  RETURN decoded;
END $$;

-- Takes a name or an email address.
CREATE FUNCTION name_in_unicode(name text) RETURNS text LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
  SELECT string_agg(label_in_unicode(part[1]), '' ORDER BY place)
  FROM regexp_matches(name, '[^.@]+|[.@]', 'g') WITH ORDINALITY parts (part, place)
$$;
