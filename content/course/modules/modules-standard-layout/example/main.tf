module "site" {
  source = "../.."

  name = "example"
}

output "url" {
  description = "Where the example is served."
  value       = module.site.url
}
