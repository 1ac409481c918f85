{{ blocks }}

{{ references }}
