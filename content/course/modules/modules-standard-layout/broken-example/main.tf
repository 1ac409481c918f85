module "site" {
  source = "../.."
  name   = "example"
}

output "link" { value = module.site.link }
