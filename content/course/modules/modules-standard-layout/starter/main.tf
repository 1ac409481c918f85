module "site" {
  source = "./modules/site"

  name = "docs"
}

output "url" {
  description = "Where the documentation is served."
  value       = module.site.url
}
