from ambigqa_evidence.render.templates.english.iso_names import country_name, language_name, translated_language_name

__all__ = ["country_name", "language_name", "translated_language_name"]
