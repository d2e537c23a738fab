// Tells the server this browser's time zone, so that it can write dates in it.
{
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  document.cookie = `weghero_zone=${zone}; path=/; max-age=31536000; samesite=lax`;
}
