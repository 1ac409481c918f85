output "url" {
  description = "Where the site is served, with no trailing slash."
  value       = "https://${random_id.host.hex}.example.test"
}
