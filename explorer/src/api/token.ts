const TOKEN_STORAGE_KEY = "paragone.token";

/** Stores the token from the link that `paragone serve` prints, and removes it from the URL. */
export function storeTokenFromUrl() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return false;
  localStorage.setItem(TOKEN_STORAGE_KEY, token);
  history.replaceState(history.state, "", location.pathname + location.search);
  return true;
}

export function clearToken() {
  localStorage.removeItem(TOKEN_STORAGE_KEY);
}

export function getAuthHeaders(): Record<string, string> {
  const token = localStorage.getItem(TOKEN_STORAGE_KEY);
  return token ? { Authorization: `Bearer ${token}` } : {};
}
